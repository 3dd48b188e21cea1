package builtins

import (
	"fmt"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/density"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/predicate"
	"hzsh/worldgen/random"
	"hzsh/worldgen/state"
	"hzsh/worldgen/value"
	"hzsh/worldgen/world"
)

// The methods in this file run one definition by itself. None changes a world.

type (
	definitionAttr   = bind.Attr[definition]
	definitionMethod = bind.Method[definition]
)

var (
	streamParam = bind.Arg("stream", "the stream to draw from")
	worldParam  = bind.Opt("world", "None", "the world to look at, or the region inside a custom function; by default the default world")
	atParam     = bind.Opt("at", "(0, 0, 0)", "the position")

	extentParams = []bind.Param{
		bind.Keyword("min_y", "None", "the generator's lowest block, in place of the world's"),
		bind.Keyword("height", "None", "the generator's height, in place of the world's"),
		bind.Keyword("sea_level", "None", "the sea level, in place of the world's"),
	}
)

// familyMembers returns what a family's definitions have that others do not.
func familyMembers(f *codec.Family) ([]definitionAttr, []definitionMethod) {
	sample := definitionMethod{Name: "sample", Doc: "Draws one value.", Params: []bind.Param{streamParam, worldParam, atParam}}
	bounds := []definitionAttr{{Name: "bounds", Doc: "The lowest and highest values that it declares.", Get: definition.bounds}}
	switch f {
	case value.Ints:
		sample.Do = definition.sampleNumber
		return bounds, []definitionMethod{sample, samplesMethod, distributionMethod(nil)}
	case value.Floats:
		sample.Do = definition.sampleNumber
		return bounds, []definitionMethod{sample, samplesMethod}
	case value.Heights:
		sample.Do, sample.Params = definition.sampleHeight, append(sample.Params, extentParams...)
		return nil, []definitionMethod{sample, samplesMethod, distributionMethod(append([]bind.Param{worldParam}, extentParams...))}
	case value.Anchors:
		sample.Doc, sample.Do = "Returns its y, and draws nothing.", definition.sampleHeight
		sample.Params = append([]bind.Param{bind.Opt("stream", "None", "not used"), worldParam, atParam}, extentParams...)
		return nil, []definitionMethod{sample}
	case state.Providers:
		sample.Do, sample.Returns = definition.sampleState, "state"
		sample.Params = append(sample.Params, bind.Keyword("optional", "False", "whether nothing gives None, and not the block that is there"))
		return nil, []definitionMethod{sample}
	case predicate.Predicates:
		return nil, []definitionMethod{{
			Name: "test", Doc: "Reports whether it holds at a position.",
			Params: []bind.Param{worldParam, atParam}, Do: definition.testPredicate,
		}}
	case predicate.Rules:
		return nil, []definitionMethod{{
			Name: "test", Doc: "Reports whether it matches a block.", Do: definition.testRule,
			Params: []bind.Param{
				bind.Arg("state", "the block").Completing(datapack.Blocks),
				bind.Opt("stream", "None", "the stream to draw from, which a random rule needs"), atParam,
			},
		}}
	case density.Noises:
		return nil, noiseMethods
	case density.Functions:
		return nil, densityMethods
	case placement.Modifiers:
		return nil, []definitionMethod{{
			Name: "apply", Doc: "Returns the positions that it makes of one.", Do: definition.apply,
			Params: []bind.Param{streamParam, worldParam, atParam, bind.Keyword("each", "None", "a function to call with each position as it is given")},
		}, {
			Name: "repetitions", Doc: "Returns how often one of the three counts would repeat a position, however large that is.",
			Params: []bind.Param{streamParam, atParam}, Do: definition.repetitions,
		}}
	}
	return nil, nil
}

func (d definition) bounds() (starlark.Value, error) {
	if p, ok := d.def.(value.Int); ok {
		low, high := p.Bounds()
		return starlark.Tuple{bind.Int(low), bind.Int(high)}, nil
	}
	low, high := d.def.(value.Float).Bounds()
	return starlark.Tuple{starlark.Float(low), starlark.Float(high)}, nil
}

func (d definition) sampleNumber(c *bind.Call) (starlark.Value, error) {
	var s *stream
	if err := c.Unpack(&s, nil, nil); err != nil {
		return nil, err
	}
	return s.drawing(func(r *random.Stream) starlark.Value {
		if p, ok := d.def.(value.Int); ok {
			return bind.Int(p.Sample(r))
		}
		return starlark.Float(d.def.(value.Float).Sample(r))
	})
}

func (d definition) sampleHeight(c *bind.Call) (starlark.Value, error) {
	var s *stream
	view := defaultView(c)
	extent, err := unpackExtent(c, func() (world.Extent, error) { return view.extent() }, &s, viewArg(&view), nil)
	if err != nil {
		return nil, err
	}
	if anchor, ok := d.def.(value.Anchor); ok {
		return bind.Int(anchor.Resolve(extent)), nil
	}
	return s.drawing(func(r *random.Stream) starlark.Value { return bind.Int(d.def.(value.Height).Sample(r, extent)) })
}

// unpackExtent unpacks a call whose last parameters are extentParams, and returns
// the extent of its world as they change it.
func unpackExtent(c *bind.Call, ofWorld func() (world.Extent, error), earlier ...any) (world.Extent, error) {
	var minY, height, seaLevel *int32
	if err := c.Unpack(append(earlier, &minY, &height, &seaLevel)...); err != nil {
		return world.Extent{}, err
	}
	extent, err := ofWorld()
	override(&extent.MinY, minY)
	override(&extent.Height, height)
	override(&extent.SeaLevel, seaLevel)
	return extent, err
}

// override copies an optional argument, if it was given.
func override[T any](target, given *T) {
	if given != nil {
		*target = *given
	}
}

func (d definition) sampleState(c *bind.Call) (starlark.Value, error) {
	var s *stream
	var at geom.Pos
	var optional bool
	view := defaultView(c)
	if err := c.Unpack(&s, viewArg(&view), &at, &optional); err != nil {
		return nil, err
	}
	var result starlark.Value = starlark.None
	err := view.probe(c.Context(), at, s.rand, func(pc *placement.Context) {
		provider := d.def.(state.Provider)
		if !optional {
			result = stateValue{pc.State(provider, at)}
		} else if answer, ok := pc.OptionalState(provider, at); ok {
			result = stateValue{answer}
		}
	})
	return result, err
}

func (d definition) testPredicate(c *bind.Call) (starlark.Value, error) {
	var at geom.Pos
	view := defaultView(c)
	if err := c.Unpack(viewArg(&view), &at); err != nil {
		return nil, err
	}
	var holds bool
	err := view.probe(c.Context(), at, nil, func(pc *placement.Context) { holds = pc.Test(d.def.(predicate.Predicate), at) })
	return starlark.Bool(holds), err
}

func (d definition) testRule(c *bind.Call) (starlark.Value, error) {
	var subject block.State
	var s *stream
	var at geom.Pos
	if err := c.Unpack(stateArg(&subject), &s, &at); err != nil {
		return nil, err
	}
	rand := random.NewLegacy(0)
	if s != nil {
		rand = s.rand
	}
	matches := d.def.(predicate.Rule).Matches(subject, at.Y, rand)
	if s == nil && rand.Draws() > 0 {
		return nil, fmt.Errorf("missing argument for stream: the rule draws for %s", subject)
	}
	return starlark.Bool(matches), nil
}

func (d definition) apply(c *bind.Call) (starlark.Value, error) {
	var s *stream
	var at geom.Pos
	var each starlark.Callable
	view := defaultView(c)
	if err := c.Unpack(&s, viewArg(&view), &at, &each); err != nil {
		return nil, err
	}
	var given []geom.Pos
	err := view.probe(c.Context(), at, s.rand, func(pc *placement.Context) {
		d.def.(placement.Modifier).Modify(pc, at, func(p geom.Pos) {
			if pc.Failed() {
				return
			}
			if given = append(given, p); each != nil {
				if _, err := starlark.Call(c.Thread, each, starlark.Tuple{bind.Pos(p)}, nil); err != nil {
					pc.Fail(err)
				}
			}
		})
	})
	return bind.List(given, bind.Pos), err
}

func (d definition) repetitions(c *bind.Call) (starlark.Value, error) {
	var s *stream
	var at geom.Pos
	if err := c.Unpack(&s, &at); err != nil {
		return nil, err
	}
	repeater, ok := d.def.(placement.Repeater)
	if !ok {
		return nil, fmt.Errorf("got %s, want count, noise_based_count or noise_threshold_count", d.def.Meta().Title())
	}
	return s.drawing(func(r *random.Stream) starlark.Value { return bind.Int(repeater.Repetitions(r, at)) })
}

var heightmapHint = wordsHint(world.WorldSurface.Names())
