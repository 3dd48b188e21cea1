package builtins

import (
	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/worldgen/placement"
)

var placerFunc = &bind.Func{
	Name: "placer", Doc: "Returns a placer, for several calls of world.place to share.", Returns: "placer",
	Do: func(*bind.Call) (starlark.Value, error) { return new(placer), nil },
}

type placer struct {
	bind.Opaque
	placement.Placer
}

var placerClass = &bind.Class[*placer]{
	Name: "placer",
	Doc:  "What runs a chain of modifiers. As in the game, a failure leaves its buffers as they were, and its next chain inherits them.",
	Attrs: []bind.Attr[*placer]{{
		Name: "pending", Doc: "The (position, index of a modifier) pairs that still wait, the next one last.",
		Get: func(p *placer) (starlark.Value, error) {
			pending, _ := p.Buffers()
			return bind.List(pending, func(w placement.Pending) starlark.Tuple {
				return starlark.Tuple{bind.Pos(w.Pos), bind.Int(w.Index)}
			}), nil
		},
	}, {
		Name: "modified", Doc: "The positions that the last modifier gave, if a failure left them behind.",
		Get: func(p *placer) (starlark.Value, error) {
			_, modified := p.Buffers()
			return bind.List(modified, bind.Pos), nil
		},
	}},
}

func (p *placer) String() string                           { return "<placer>" }
func (p *placer) Type() string                             { return "placer" }
func (p *placer) AttrNames() []string                      { return placerClass.AttrNames() }
func (p *placer) Attr(name string) (starlark.Value, error) { return placerClass.Attr(p, name) }
