"""Questions about closed outlines that overlap."""
