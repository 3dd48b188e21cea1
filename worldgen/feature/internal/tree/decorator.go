package tree

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/random"
)

// A decorator adds to a tree whose roots, logs and leaves stand. What it places
// joins none of those lists.
type decorator interface {
	codec.Definition
	decorate(g *growth)
}

func (g *growth) decorate(decorators []decorator) {
	for _, d := range decorators {
		if !g.Spend(int64(1 + g.logs.sizeBound() + g.leaves.sizeBound())) {
			return
		}
		d.decorate(g)
	}
}

func (g *growth) putDecoration(p geom.Pos, s block.State) { g.put(&g.decorations, p, s) }

// shuffled returns a part's positions in random order, in g.list.
func (g *growth) shuffled(p *part) []geom.Pos {
	g.list = append(g.list[:0], p.upward()...)
	random.Shuffle(g.Rand, g.list)
	return g.list
}

// footing returns what the tree stands on, in g.list: its lowest roots if it has
// any, after the lowest logs if those are level with them. Otherwise it is the
// lowest logs.
func (g *growth) footing() []geom.Pos {
	logs, roots := lowestLevel(g.logs.upward()), lowestLevel(g.roots.upward())
	g.list = g.list[:0]
	if len(roots) == 0 || len(logs) > 0 && logs[0].Y == roots[0].Y {
		g.list = append(g.list, logs...)
	}
	g.list = append(g.list, roots...)
	return g.list
}

func lowestLevel(upward []geom.Pos) []geom.Pos {
	for i, p := range upward {
		if p.Y != upward[0].Y {
			return upward[:i]
		}
	}
	return upward
}
