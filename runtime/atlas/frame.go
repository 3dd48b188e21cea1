package atlas

import (
	"context"
	"slices"

	"hzsh/runtime/locate"
	"hzsh/runtime/request"
	"hzsh/runtime/survey"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
)

// The radius of a map that names none. Each takes a few seconds of one core at most.
const (
	usualRadius        = 1280
	usualChunksRadius  = 320 // where every sample needs its chunk
	usualFeatureRadius = 64
)

const (
	usualSide        = 160 // the most samples in a row, unless a spacing is given
	maxSide          = 1024
	maxRadius        = 1_000_000
	maxFeatureRadius = 256 // the chunks are all in memory, once for each order that is running
)

// A frame is the columns that a map samples.
type frame struct {
	centre        geom.Pos
	corner        geom.Pos // the first sample, in the north-west
	spacing, side int32
}

// checkExtent needs no world, so that a mistake is refused before any is made.
func (r Request) checkExtent() error {
	isFeature := r.What.kind() == Feature
	switch {
	case isFeature && r.Spacing != nil && *r.Spacing != 1:
		return request.BadArg("spacing", "got %d, but the map of a feature shows every block", *r.Spacing)
	case isFeature && r.Radius != nil && *r.Radius > maxFeatureRadius:
		return request.BadArg("radius", "got %d, past the limit of %d blocks for a feature", *r.Radius, maxFeatureRadius)
	case r.Radius != nil && (*r.Radius < 1 || *r.Radius > maxRadius):
		return request.BadArg("radius", "got %d, want 1 to %d blocks", *r.Radius, maxRadius)
	case r.Spacing != nil && (*r.Spacing < 1 || *r.Spacing > maxRadius):
		return request.BadArg("spacing", "got %d, want 1 to %d blocks", *r.Spacing, maxRadius)
	case r.Near != nil:
		return locate.CheckNear(*r.Near)
	}
	return nil
}

func (r Request) frameAbout(centre geom.Pos, isGenerated bool) (frame, error) {
	kind := r.What.kind()
	var radius int32
	switch {
	case r.Radius != nil:
		radius = *r.Radius
	case kind == Feature:
		radius = usualFeatureRadius
	case r.Spacing != nil:
		radius = min(*r.Spacing*usualSide/2, maxRadius)
	case isGenerated || kind == Density:
		radius = usualRadius
	default:
		radius = usualChunksRadius
	}
	spacing := int32(1)
	if r.Spacing != nil {
		spacing = *r.Spacing
	} else if kind != Feature {
		spacing = divideUp(2*radius, usualSide)
		if spacing > 2 {
			spacing = divideUp(spacing, 4) * 4 // the generator is quickest at the corners of its cells
		}
	}
	side := divideUp(2*radius, spacing)
	if side > maxSide {
		return frame{}, request.BadArg("spacing", "got %d, which makes %d samples a side, past the limit of %d; want at least %d for this radius",
			spacing, side, maxSide, divideUp(2*radius, maxSide))
	}
	return frameOf(centre, spacing, side), nil
}

// frameOf puts samples at multiples of the spacing, so that maps of nearby places agree where they overlap.
func frameOf(centre geom.Pos, spacing, side int32) frame {
	first := func(middle int32) int32 { return (jmath.FloorDiv(middle, spacing) - side/2) * spacing }
	return frame{centre: centre.AtY(0), corner: geom.Pos{X: first(centre.X), Z: first(centre.Z)}, spacing: spacing, side: side}
}

func divideUp(a, b int32) int32 { return (a + b - 1) / b }

func (f frame) at(column, row int32) geom.Pos {
	return f.corner.Offset(column*f.spacing, 0, row*f.spacing)
}

// index returns which sample stands for a block, and reports whether any does.
func (f frame) index(p geom.Pos) (column, row int32, ok bool) {
	x := jmath.FloorDiv(int64(p.X)-int64(f.corner.X), int64(f.spacing))
	z := jmath.FloorDiv(int64(p.Z)-int64(f.corner.Z), int64(f.spacing))
	return int32(x), int32(z), min(x, z) >= 0 && max(x, z) < int64(f.side)
}

// rowsPerChunk returns how many rows share chunks.
func (f frame) rowsPerChunk() int32 { return max(16/f.spacing, 1) }

// A sampler answers for each of some columns.
type sampler[T any] func(ctx context.Context, columns []geom.Pos) ([]T, error)

// sampleRows asks about each column of a frame, on all cores, and returns the answers row by
// row. The sampler is given a strip of so many rows at a time, from west to east.
func sampleRows[T any](ctx context.Context, f frame, rowsEach int32, pace survey.Pace, sample sampler[T]) ([][]T, error) {
	rows := make([][]T, f.side)
	numbers := make([]int32, f.side)
	for i := range f.side {
		rows[i] = make([]T, f.side)
		numbers[i] = i
	}
	sampleStrip := func(ctx context.Context, strip []int32) error {
		columns := make([]geom.Pos, 0, len(strip)*int(f.side))
		for x := range f.side {
			for _, row := range strip {
				columns = append(columns, f.at(x, row))
			}
		}
		answers, err := sample(ctx, columns)
		if err != nil {
			return err
		}
		for i, answer := range answers {
			rows[strip[i%len(strip)]][i/len(strip)] = answer
		}
		return nil
	}
	var done int32
	for err := range survey.InOrder(ctx, pace.Jobs, slices.Chunk(numbers, int(rowsEach)), sampleStrip) {
		if err != nil {
			return nil, err
		}
		done = min(done+rowsEach, f.side)
		pace.Report(int64(done), int64(f.side))
	}
	return rows, context.Cause(ctx)
}
