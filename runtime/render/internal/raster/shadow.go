package raster

import (
	"context"
	"image"

	"hzsh/runtime/survey"
)

// A shadowMap is a picture from the sun that holds only how near each pixel is.
type shadowMap struct {
	projection
	size image.Point
	near []int32
}

func castShadows(ctx context.Context, m *mesh, shot Shot) *shadowMap {
	sun := shot.sun()
	scale := min(24*Pixel, sun.Fit(m.grid.Box.Size(), image.Pt(1200, 1200)))
	extent := sun.Extent(m.grid.Box.Size(), scale)
	shadows := &shadowMap{sun.projection(scale, extent), extent.Size(), make([]int32, extent.Dx()*extent.Dy())}
	fillBand := func(_ context.Context, rows span) struct{} {
		band := newBuffer(shadows.projection, extent.Dx(), rows)
		defer band.release()
		band.fill(m, !shot.Plain && scale > 12*Pixel)
		for i, s := range band.samples {
			shadows.near[rows.first*extent.Dx()+i] = s.near
		}
		return struct{}{}
	}
	for range survey.InOrder(ctx, shot.Jobs, spans(extent.Dy(), 2*bandHeight), fillBand) {
	}
	return shadows
}

// cover reports whether a sample of a face is in shadow, given the face's corners as the sun sees them.
func (m *shadowMap) cover(corners [3]point, s sample) bool {
	between := func(o, u, v int64) int64 { return o + ((u-o)*int64(s.u)+(v-o)*int64(s.v))>>8 }
	o, u, v := corners[0], corners[1], corners[2]
	at := image.Pt(int(between(o.x, u.x, v.x)/fine), int(between(o.y, u.y, v.y)/fine))
	const bias = 3 * tenths * nearUnit
	return at.In(image.Rectangle{Max: m.size}) && int64(m.near[at.Y*m.size.X+at.X]) > between(o.near, u.near, v.near)+bias
}
