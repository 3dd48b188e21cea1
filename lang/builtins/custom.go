package builtins

import (
	"fmt"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/worldgen/biome"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/feature"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/predicate"
	"hzsh/worldgen/world"
)

// familyFuncs returns what a family's module has beside its constructors.
func familyFuncs(f *codec.Family) []bind.Member {
	switch f {
	case placement.Modifiers:
		return []bind.Member{customFunc(f, "It returns a list of positions, or None for none.", callback.modifier)}
	case predicate.Predicates:
		return []bind.Member{customFunc(f, "It returns whether the predicate holds.", callback.predicate)}
	case feature.Features:
		return []bind.Member{customFunc(f, "It returns whether the feature counts as placed; None means that it does.", callback.feature)}
	case placement.PlacedFeatures:
		return []bind.Member{placerFunc}
	case biome.Family:
		return []bind.Member{featureOrderFunc}
	}
	return nil
}

func customFunc(f *codec.Family, returns string, wrap func(callback) codec.Definition) *bind.Func {
	return &bind.Func{
		Name: "custom", Returns: className(f),
		Doc: "A " + f.Name + " that calls a Starlark function, which cannot be exported.\n\n" +
			"The function gets the region, the position and the shared stream. " + returns,
		Params: []bind.Param{bind.Arg("fn", "called as fn(region, pos, stream)")},
		Do: func(c *bind.Call) (starlark.Value, error) {
			cb := callback{session: sessionOf(c)}
			if err := c.Unpack(&cb.fn); err != nil {
				return nil, err
			}
			return definition{wrap(cb)}, nil
		},
	}
}

// A callback is a Starlark function that the engine calls.
type callback struct {
	session *Session
	fn      starlark.Callable
}

// call returns None after a failure, which it hands to the region.
func (cb callback) call(c *placement.Context, p geom.Pos) starlark.Value {
	view := &region{context: c}
	defer view.expire()
	result, err := starlark.Call(cb.session.Thread(), cb.fn, starlark.Tuple{view, bind.Pos(p), &stream{rand: c.Rand, region: view}}, nil)
	if err != nil {
		c.Fail(err)
		return starlark.None
	}
	return result
}

func (cb callback) modifier() codec.Definition {
	return placement.CustomModifier(cb.fn.Name(), func(c *placement.Context, p geom.Pos, emit func(geom.Pos)) {
		var positions []geom.Pos
		if result := cb.call(c, p); result != starlark.None {
			if err := bind.Convert(result, &positions); err != nil {
				c.Fail(fmt.Errorf("%s must return a list of positions: %w", cb.fn.Name(), err))
			}
		}
		for _, each := range positions {
			emit(each)
		}
	})
}

func (cb callback) predicate() codec.Definition {
	return predicate.Custom(cb.fn.Name(), func(r *world.Region, p geom.Pos) bool {
		return bool(cb.call(placement.NewContext(r, nil), p).Truth())
	})
}

func (cb callback) feature() codec.Definition {
	return feature.Custom(cb.fn.Name(), func(c *placement.Context, origin geom.Pos) bool {
		result := cb.call(c, origin)
		return result == starlark.None || bool(result.Truth())
	})
}
