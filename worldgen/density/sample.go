package density

import (
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// A Sampler asks one function for values outside any chunk. It is for one goroutine.
type Sampler struct {
	root    Root
	context *Context
}

// NewSampler binds a function to a world's seed and its legacy_random_source.
func NewSampler(f Function, seed int64, legacy bool) (*Sampler, error) {
	b := NewBuilder(seed, legacy)
	root := b.Add(f)
	program, err := b.Finish()
	if err != nil {
		return nil, err
	}
	return &Sampler{root, program.NewContext()}, nil
}

// Point returns the function's value at a position.
func (s *Sampler) Point(meter *world.Meter, p geom.Pos) (float32, error) {
	s.context.Reset(meter, Lone)
	return s.context.Point(s.root, p), meter.Err()
}

// Volume returns the function's values over a grid of at most maxVolume positions,
// as a chunk that is being filled would get them.
func (s *Sampler) Volume(meter *world.Meter, grid geom.Grid) ([]float32, error) {
	s.context.Reset(meter, InChunk)
	return s.context.Volume(s.root, grid, nil), meter.Err()
}
