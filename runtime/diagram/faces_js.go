package diagram

import (
	"golang.org/x/image/font"
	"golang.org/x/image/font/inconsolata"
)

// A scalable font would be a large part of the browser's download. So a PNG
// has the small one of the charts there, which comes in one size and no bold.
const pngScale = 1

func faces() (regular, bold font.Face, err error) {
	return inconsolata.Regular8x16, inconsolata.Regular8x16, nil
}
