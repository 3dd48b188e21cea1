package builtins

import (
	"fmt"
	"math"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/density"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

const (
	// maxVolume bounds the dict that one call of volume makes.
	maxVolume = 1 << 20
	// largeVolume is the size past which a sampler is not kept, since it holds on to its buffers.
	largeVolume = 1 << 15
)

var legacyParam = bind.Keyword("legacy_random_source", "False", "as in the noise settings; the Nether's and the End's have True")

var noiseMethods = []definitionMethod{{
	Name: "sample", Do: definition.sampleNoise,
	Doc: "Returns its value at a point, as the density functions of a world with that seed have it.\n\n" +
		"\tnoises.noise(-6, octave_count = 3).sample((12.5, 0, -40.75), seed = 12345)",
	Params: []bind.Param{bind.Arg("at", "the point (x, y, z), which may lie between blocks"), worldSeedParam, legacyParam},
}}

var densityMethods = []definitionMethod{{
	Name: "sample", Do: definition.sampleDensity,
	Doc: "Returns its value at a block, in a world with that seed.\n\n" +
		"\tslope = densities.gradient(\"y\", 0, 128, 1, -1)\n\t(2 * slope + 0.25).sample((0, 32, 0))",
	Params: []bind.Param{bind.Arg("at", "the position"), worldSeedParam, legacyParam},
}, {
	Name: "volume", Do: definition.sampleVolume,
	Doc: "Returns a dict from each position in a box to its value there, with y changing fastest, then x, then z.\n\n" +
		"This is how the game fills a chunk, and is faster than sample. The last bits of the two can differ, above all under interpolated.",
	Params: []bind.Param{
		bind.Arg("corner", "one corner of the box"),
		bind.Arg("opposite", "the opposite corner, which is inside it too"),
		worldSeedParam,
		bind.Keyword("step", "1", "the distance between samples, from the lowest corner on: one int, or one for each axis"),
		legacyParam,
	},
}}

// A binding is a noise or a density function in one world.
type binding struct {
	digest codec.Digest // and not the definition, which a loop may build anew each time
	origin string       // which seeds a noise
	seed   int64
	legacy bool
}

func (d definition) binding() binding {
	return binding{digest: codec.DigestOf(d.def), origin: d.def.Meta().Origin()}
}

// bindings keeps what a session has bound of late, since binding costs as much as thousands of samples.
type bindings[T any] map[binding]T

func (b *bindings[T]) get(key binding, create func() (T, error)) (T, error) {
	const mostKept = 64
	if bound, ok := (*b)[key]; ok {
		return bound, nil
	}
	bound, err := create()
	if err != nil {
		return bound, err
	}
	if *b == nil || len(*b) == mostKept {
		*b = bindings[T]{}
	}
	(*b)[key] = bound
	return bound, nil
}

func (d definition) sampleNoise(c *bind.Call) (starlark.Value, error) {
	var at [3]float64
	key := d.binding()
	if err := c.Unpack(pointArg(&at), seedArg(&key.seed), &key.legacy); err != nil {
		return nil, err
	}
	bound, err := sessionOf(c).noises.get(key, func() (density.BoundNoise, error) {
		return d.def.(*density.Noise).Bind(key.seed, key.legacy)
	})
	if err != nil {
		return nil, err
	}
	return starlark.Float(bound.At(at[0], at[1], at[2])), nil
}

func pointArg(point *[3]float64) func(starlark.Value) error {
	return func(v starlark.Value) error {
		elements, ok := bind.Elements(v)
		if !ok || elements.Len() != len(point) {
			return fmt.Errorf("got %s, want a point (x, y, z)", bind.Brief(v))
		}
		for i := range point {
			if err := bind.Convert(elements.Index(i), &point[i]); err != nil {
				return fmt.Errorf("in a point (x, y, z): %w", err)
			}
			if math.IsNaN(point[i]) || math.IsInf(point[i], 0) {
				return fmt.Errorf("got %s, want finite coordinates", bind.Brief(v))
			}
		}
		return nil
	}
}

func (s *Session) sampler(d definition, key binding) (*density.Sampler, error) {
	return s.samplers.get(key, func() (*density.Sampler, error) {
		return density.NewSampler(d.def.(density.Function), key.seed, key.legacy)
	})
}

// meterOf returns a meter for the work of one call.
func meterOf(c *bind.Call) *world.Meter {
	return world.NewMeter(c.Context(), sessionOf(c).workspace.Options().Budget)
}

func (d definition) sampleDensity(c *bind.Call) (starlark.Value, error) {
	var at geom.Pos
	key := d.binding()
	if err := c.Unpack(&at, seedArg(&key.seed), &key.legacy); err != nil {
		return nil, err
	}
	sampler, err := sessionOf(c).sampler(d, key)
	if err != nil {
		return nil, err
	}
	value, err := sampler.Point(meterOf(c), at)
	return starlark.Float(value), err
}

func (d definition) sampleVolume(c *bind.Call) (starlark.Value, error) {
	var corner, opposite, step geom.Pos
	key := d.binding()
	if err := c.Unpack(&corner, &opposite, seedArg(&key.seed), gridStepArg(&step), &key.legacy); err != nil {
		return nil, err
	}
	grid, err := gridOver(corner, opposite, step)
	if err != nil {
		return nil, err
	}
	sampler, err := sessionOf(c).sampler(d, key)
	if err != nil {
		return nil, err
	}
	if grid.Len() > largeVolume {
		delete(sessionOf(c).samplers, key)
	}
	values, err := sampler.Volume(meterOf(c), grid)
	if err != nil {
		return nil, err
	}
	dict := starlark.NewDict(len(values))
	for _, column := range grid.AppendColumns(nil) {
		for i := range column.Len() {
			// SetKey fails only for an unhashable key or a frozen dict.
			_ = dict.SetKey(bind.Pos(grid.At(column.First.Up(i))), starlark.Float(values[column.From+i]))
		}
	}
	return dict, nil
}

func gridStepArg(step *geom.Pos) func(starlark.Value) error {
	return func(v starlark.Value) error {
		each := v
		if _, isOne := v.(starlark.Int); isOne {
			each = starlark.Tuple{v, v, v}
		}
		if err := bind.Convert(each, step); err != nil || min(step.X, step.Y, step.Z) < 1 {
			return fmt.Errorf("got %s, want an int of at least 1, or three of them", bind.Brief(v))
		}
		return nil
	}
}

// gridOver returns the positions of a box that are whole steps from its lowest corner.
func gridOver(corner, opposite, step geom.Pos) (geom.Grid, error) {
	grid := geom.Grid{Step: step}
	samples := int64(1)
	for _, axis := range []geom.Axis{geom.X, geom.Y, geom.Z} {
		low := min(corner.Along(axis), opposite.Along(axis))
		high := max(corner.Along(axis), opposite.Along(axis))
		count := (int64(high)-int64(low))/int64(step.Along(axis)) + 1
		samples *= count
		if samples > maxVolume {
			return grid, fmt.Errorf("the box holds more than the limit of %d samples; make it smaller, or give a step", maxVolume)
		}
		grid.Start = grid.Start.With(axis, low)
		grid.Count = grid.Count.With(axis, int32(count))
	}
	return grid, nil
}
