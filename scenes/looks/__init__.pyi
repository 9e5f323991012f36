"""What `scenes.looks` offers."""

from .backdrop import Backdrop as Backdrop
from .backdrop import CastShadow as CastShadow
from .backdrop import Clutter as Clutter
from .backdrop import Surface as Surface
from .effects import Blur as Blur
from .effects import Dust as Dust
from .effects import Glare as Glare
from .effects import Greyscale as Greyscale
from .effects import Haze as Haze
from .effects import Noise as Noise
from .effects import Photocopy as Photocopy
from .effects import Scratches as Scratches
from .effects import Warp as Warp
from .lighting import ColourCast as ColourCast
from .lighting import HardLight as HardLight
from .lighting import Lighting as Lighting
from .lighting import PaperTone as PaperTone
from .lighting import Stains as Stains
from .lighting import UnevenLight as UnevenLight
from .lighting import Vignette as Vignette
from .weathering import Rust as Rust
