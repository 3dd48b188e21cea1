package builtins

import (
	"maps"
	"slices"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/worldgen/value"
	"hzsh/worldgen/world"
)

func distributionMethod(params []bind.Param) definitionMethod {
	return definitionMethod{
		Name: "distribution", Params: params, Do: definition.distribution,
		Doc: "Returns a dict of each value's exact probability, lowest value first. chart plots it.",
	}
}

func (d definition) distribution(c *bind.Call) (starlark.Value, error) {
	var chances value.Distribution
	var err error
	if height, ok := d.def.(value.Height); ok {
		var extent world.Extent
		view := defaultView(c)
		if extent, err = unpackExtent(c, func() (world.Extent, error) { return view.extent() }, viewArg(&view)); err == nil {
			chances, err = height.Distribution(extent)
		}
	} else {
		chances, err = d.def.(value.Int).Distribution()
	}
	if err != nil {
		return nil, err
	}
	return dictByNumber(chances, func(chance float64) starlark.Value { return starlark.Float(chance) }), nil
}

// dictByNumber returns a dict with the lowest key first.
func dictByNumber[M ~map[int32]V, V any](m M, convert func(V) starlark.Value) *starlark.Dict {
	dict := starlark.NewDict(len(m))
	for _, key := range slices.Sorted(maps.Keys(m)) {
		_ = dict.SetKey(bind.Int(key), convert(m[key])) // a number can be hashed
	}
	return dict
}
