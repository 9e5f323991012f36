#!/bin/sh
# Makes STIXTwoMath-Subset.ttf from STIXTwoMath-Regular.ttf 2.11 (github.com/stipub/stixfonts),
# given as the argument. Outlines and metrics are unchanged; hints and rare symbols are left out.
pyftsubset "$1" --output-file="$(dirname "$0")/STIXTwoMath-Subset.ttf" \
    --no-hinting --layout-features=ccmp,dtls,kern,mark,ssty --name-IDs='*' --unicodes="
    20-FF 131 237 300-30C 338 391-3C9 3D1 3D5 3D6 3F0-3F5 2010-2044 2057 20D6 20D7 20DB 20E1
    2102-2138 2190-2199 21A6 21A9 21AA 21BC-21D5 2200-22FF 2308-230B 2322 2323 23DC-23DF
    25A0 25A1 25B1 25B3 25BD 25CA 25CB 25EF 2605 2660-2663 2713 27C2 27E6-27E9 27F5-27FC
    2A00-2A06 2A7D 2A7E 2AAF 2AB0
    1D400-1D4CF 1D504-1D56B 1D5A0-1D5D3 1D670-1D6A5 1D6A8-1D755 1D7CE-1D7EB 1D7F6-1D7FF"
