package builtins

import (
	"context"
	"errors"
	"fmt"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/random"
	"hzsh/worldgen/world"
)

// A region is the world as a custom function gets it: as a feature sees it.
type region struct {
	bind.Opaque
	context *placement.Context
	expired bool
	bulk    *world.Bulk
}

func (r *region) String() string                           { return fmt.Sprintf("<region around chunk %v>", r.context.Centre()) }
func (r *region) Type() string                             { return "region" }
func (r *region) AttrNames() []string                      { return regionClass.AttrNames() }
func (r *region) Attr(name string) (starlark.Value, error) { return regionClass.Attr(r, name) }

func (r *region) expire() { r.expired = true }

// do returns what act makes, or the failure that the game would have thrown.
func (r *region) do(unpacking error, act func() starlark.Value) (starlark.Value, error) {
	switch {
	case unpacking != nil:
		return nil, unpacking
	case r.expired:
		return nil, errors.New("the region lasts only until its custom function returns")
	case !r.context.Spend(1):
		return nil, r.context.Err()
	}
	result := act()
	return result, r.context.Err()
}

var bulkParam = bind.Keyword("bulk", "False", "whether to go straight to the section, as ore does")

var regionClass = &bind.Class[*region]{
	Name: "region",
	Doc:  "The world inside a custom function, as a feature sees it. All that is done through it is traced, and only the 3×3 chunks can be written.",
	Attrs: append(boundsAttrs(func(r *region) (world.Dimension, int64) { return *r.context.Dimension(), r.context.Seed() }), bind.Attr[*region]{
		Name: "chunk", Doc: "The chunk at its centre.",
		Get: func(r *region) (starlark.Value, error) { return bind.Chunk(r.context.Centre()), nil },
	}),
	Methods: []bind.Method[*region]{
		{Name: "get", Doc: "Returns the block at a position.", Params: []bind.Param{posParam, bulkParam}, Returns: "state", Do: (*region).get},
		{
			Name: "set", Doc: "Writes a block, and reports whether the write was taken.", Do: (*region).set,
			Params: []bind.Param{posParam, stateParam, bind.Opt("flags", "2", "the game's update flags"), bulkParam},
		},
		{Name: "height", Doc: "Returns the first free y of a column.", Params: columnParams, Do: (*region).height},
		{Name: "biome", Doc: "Returns the id of the biome at a position.", Params: []bind.Param{posParam}, Do: (*region).biome},
		{
			Name: "place", Doc: "Runs a feature or a placed feature on the shared stream, and reports whether it was placed.",
			Params: []bind.Param{whatParam, bind.Arg("at", "the origin")}, Do: (*region).place,
		},
	},
}

// sections returns the bulk access, whose cache lasts as long as the region.
func (r *region) sections() *world.Bulk {
	if r.bulk == nil {
		r.bulk = r.context.Bulk()
	}
	return r.bulk
}

func (r *region) get(c *bind.Call) (starlark.Value, error) {
	var p geom.Pos
	var bulk bool
	return r.do(c.Unpack(&p, &bulk), func() starlark.Value {
		if bulk {
			return stateValue{r.sections().Block(p)}
		}
		return stateValue{r.context.Block(p)}
	})
}

func (r *region) set(c *bind.Call) (starlark.Value, error) {
	var p geom.Pos
	var s block.State
	var flags int32
	var bulk bool
	return r.do(c.Unpack(&p, stateArg(&s), &flags, &bulk), func() starlark.Value {
		if bulk {
			return starlark.Bool(r.sections().Set(p, s))
		}
		return starlark.Bool(r.context.Set(p, s, world.Flags(flags)))
	})
}

func (r *region) height(c *bind.Call) (starlark.Value, error) {
	var kind world.Heightmap
	var x, z int32
	return r.do(c.Unpack(enumArg(&kind), &x, &z), func() starlark.Value { return bind.Int(r.context.Height(kind, x, z)) })
}

func (r *region) biome(c *bind.Call) (starlark.Value, error) {
	var p geom.Pos
	return r.do(c.Unpack(&p), func() starlark.Value { return starlark.String(r.context.Biome(p).String()) })
}

func (r *region) place(c *bind.Call) (starlark.Value, error) {
	var what codec.Definition
	var at geom.Pos
	var placed *placement.Placed
	if err := c.Unpack(placeableArg(c, &what), &at); err != nil {
		return nil, err
	}
	if f, ok := what.(placement.Feature); ok {
		return r.do(nil, func() starlark.Value { return starlark.Bool(r.context.PlaceFeature(f, at)) })
	}
	return r.do(definitionArg(c, placement.PlacedFeatures, &placed)(definition{what}), func() starlark.Value {
		return starlark.Bool(r.context.Place(placed, at))
	})
}

// A view is a world or a region, for a definition to look at.
type view interface {
	extent() (world.Extent, error)
	// probe runs ask around p. A nil stream is for an ask that needs none.
	probe(ctx context.Context, p geom.Pos, stream *random.Stream, ask func(*placement.Context)) error
}

func viewArg(target *view) func(starlark.Value) error {
	return func(v starlark.Value) error {
		given, ok := v.(view)
		if !ok {
			return fmt.Errorf("got %s, want a world", bind.Brief(v))
		}
		*target = given
		return nil
	}
}

func (r *region) extent() (world.Extent, error) { return r.context.Dimension().Extent(), nil }

func (r *region) probe(_ context.Context, _ geom.Pos, stream *random.Stream, ask func(*placement.Context)) error {
	if stream != nil && stream != r.context.Rand {
		return errors.New("got another stream, want the one that came with the region")
	}
	_, err := r.do(nil, func() starlark.Value {
		ask(r.context)
		return nil
	})
	return err
}

func (w worldValue) extent() (world.Extent, error) { return w.Blocks().Dimension().Extent(), nil }

func (w worldValue) probe(ctx context.Context, p geom.Pos, stream *random.Stream, ask func(*placement.Context)) error {
	return w.Probe(ctx, p, stream, ask)
}

// lazyView is the session's default world, made only if it is used.
type lazyView struct{ session *Session }

func defaultView(c *bind.Call) view { return lazyView{sessionOf(c)} }

func (l lazyView) extent() (world.Extent, error) {
	w, err := l.session.defaultWorld()
	if err != nil {
		return world.Extent{}, err
	}
	return w.extent()
}

func (l lazyView) probe(ctx context.Context, p geom.Pos, stream *random.Stream, ask func(*placement.Context)) error {
	w, err := l.session.defaultWorld()
	if err != nil {
		return err
	}
	return w.probe(ctx, p, stream, ask)
}
