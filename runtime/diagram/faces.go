//go:build !js

package diagram

import (
	"cmp"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/gomonobold"
	"golang.org/x/image/font/opentype"
)

// pngScale keeps a PNG sharp when a slide enlarges it.
const pngScale = 2

// faces returns the type of a PNG, whose letters are each one letter's width.
func faces() (regular, bold font.Face, err error) {
	regular, badRegular := faceOf(gomono.TTF)
	bold, badBold := faceOf(gomonobold.TTF)
	return regular, bold, cmp.Or(badRegular, badBold)
}

func faceOf(file []byte) (font.Face, error) {
	const advance = 0.6 // of Go Mono, as a share of its size
	parsed, err := opentype.Parse(file)
	if err != nil {
		return nil, err
	}
	return opentype.NewFace(parsed, &opentype.FaceOptions{Size: letter * pngScale / advance, DPI: 72, Hinting: font.HintingFull})
}
