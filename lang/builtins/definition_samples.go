package builtins

import (
	"fmt"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/worldgen/random"
	"hzsh/worldgen/value"
)

// maxSamples bounds the list that one call of samples makes.
const maxSamples = 1 << 22

var samplesMethod = definitionMethod{
	Name: "samples", Doc: "Draws a list of values, as so many calls of sample would.", Do: definition.samples,
	Params: []bind.Param{streamParam, bind.Arg("count", "how many"), worldParam},
}

func (d definition) samples(c *bind.Call) (starlark.Value, error) {
	var s *stream
	var count int32
	view := defaultView(c)
	if err := c.Unpack(&s, &count, viewArg(&view)); err != nil {
		return nil, err
	}
	if count < 0 || count > maxSamples {
		return nil, fmt.Errorf("got count %d, want 0 to %d", count, maxSamples)
	}
	extent, err := view.extent()
	if err != nil {
		return nil, err
	}
	return s.drawing(func(r *random.Stream) starlark.Value {
		values := make([]starlark.Value, count)
		for i := range values {
			switch provider := d.def.(type) {
			case value.Int:
				values[i] = bind.Int(provider.Sample(r))
			case value.Float:
				values[i] = starlark.Float(provider.Sample(r))
			case value.Height:
				values[i] = bind.Int(provider.Sample(r, extent))
			}
		}
		return starlark.NewList(values)
	})
}
