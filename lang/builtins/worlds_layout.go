package builtins

import (
	"fmt"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/runtime/synthetic"
	"hzsh/runtime/worldspec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// layoutValue prints as the call that made it.
type layoutValue struct {
	bind.Opaque
	layout synthetic.Layout
	call   string
}

var layoutClass = &bind.Class[*layoutValue]{
	Name: "layout",
	Doc:  "Where biomes lie, from worlds.border, worlds.checkerboard or worlds.stacked. It is given to a new world as its biome.",
}

func (l *layoutValue) Type() string   { return layoutClass.Name }
func (l *layoutValue) String() string { return l.call }

func biomeList(biomes []world.Biome) starlark.Value {
	return bind.List(biomes, func(b world.Biome) starlark.String { return starlark.String(b.String()) })
}

var borderFunc = &bind.Func{
	Name: "border", Doc: "Returns a layout of two biomes that meet along a line from north to south.",
	Params: []bind.Param{
		bind.Arg("west", "the biome at lower x").Completing(datapack.Biomes),
		bind.Arg("east", "the biome from x on").Completing(datapack.Biomes),
		bind.Opt("x", "8", "where they meet; by default in the middle of chunk (0, 0)"),
	},
	Do: func(c *bind.Call) (starlark.Value, error) {
		var west, east world.Biome
		var x int32
		biome := biomeArg(sessionOf(c))
		err := c.Unpack(biome(&west), biome(&east), &x)
		return &layoutValue{layout: synthetic.Border(west, east, x), call: fmt.Sprintf("worlds.border(%q, %q, x=%d)", west, east, x)}, err
	},
}

var checkerboardFunc = &bind.Func{
	Name: "checkerboard", Doc: "Returns a layout of squares that go through some biomes in turn, along both x and z.",
	Params: []bind.Param{
		bind.Arg("biomes", "a list of ids; the square at the origin has the first").Completing(datapack.Biomes),
		bind.Opt("size", "16", "the side of a square in blocks, a multiple of 4"),
	},
	Do: func(c *bind.Call) (starlark.Value, error) {
		var biomes []world.Biome
		var size int32
		if err := c.Unpack(listArg(&biomes, biomeArg(sessionOf(c))), &size); err != nil {
			return nil, err
		}
		layout, err := synthetic.Checkerboard(biomes, size)
		return &layoutValue{layout: layout, call: fmt.Sprintf("worlds.checkerboard(%v, size=%d)", biomeList(biomes), size)}, err
	},
}

var stackedFunc = &bind.Func{
	Name: "stacked", Doc: "Returns a layout of biomes one above another.",
	Params: []bind.Param{
		bind.Arg("biomes", "a list of ids, from the bottom up").Completing(datapack.Biomes),
		bind.Arg("starts", "the y at which each but the first starts"),
	},
	Do: func(c *bind.Call) (starlark.Value, error) {
		var biomes []world.Biome
		var starts []int32
		if err := c.Unpack(listArg(&biomes, biomeArg(sessionOf(c))), &starts); err != nil {
			return nil, err
		}
		layout, err := synthetic.Stacked(biomes, starts)
		return &layoutValue{layout: layout, call: fmt.Sprintf("worlds.stacked(%v, %v)", biomeList(biomes), bind.List(starts, bind.Int))}, err
	},
}

// biomeArg unpacks a biome that the session's packs have.
func biomeArg(s *Session) func(*world.Biome) func(starlark.Value) error {
	return func(b *world.Biome) func(starlark.Value) error {
		return func(v starlark.Value) error {
			var id string
			err := idArg(&id)(v)
			if err == nil {
				*b, err = s.workspace.Biome(id)
			}
			return err
		}
	}
}

// layoutArg unpacks a layout, a function or one biome.
func layoutArg(s *Session, spec *worldspec.Spec) func(starlark.Value) error {
	return func(v starlark.Value) (err error) {
		switch v := v.(type) {
		case *layoutValue:
			spec.Layout = v.layout
		case starlark.Callable:
			spec.Layout = synthetic.Function(biomeFunction(s, v))
		default:
			var b world.Biome
			err = biomeArg(s)(&b)(v)
			spec.Biome = b.String()
		}
		return err
	}
}

func biomeFunction(s *Session, fn starlark.Callable) func(geom.Pos) (world.Biome, error) {
	known := map[starlark.String]world.Biome{}
	return func(p geom.Pos) (world.Biome, error) {
		answer, err := starlark.Call(s.Thread(), fn, starlark.Tuple{bind.Pos(p)}, nil)
		if err != nil {
			return world.Biome{}, err
		}
		id, isText := answer.(starlark.String)
		b, found := known[id]
		if isText && found {
			return b, nil
		}
		if err := biomeArg(s)(&b)(answer); err != nil {
			return b, fmt.Errorf("the biome from %s(%v): %w", fn.Name(), p, err)
		}
		if isText {
			known[id] = b
		}
		return b, nil
	}
}
