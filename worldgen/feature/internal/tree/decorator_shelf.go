package tree

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
)

var shelf = newFruit("shelf_mushroom")

type shelfMushroom struct {
	codec.Def
	Probability float32 `range:"0..1" doc:"The chance that the tree has mushrooms."`
}

func (d *shelfMushroom) decorate(g *growth) {
	if g.Rand.Float() >= d.Probability || g.logs.empty() {
		return
	}
	logs := g.logs.upward()
	switch first, last := logs[0], logs[len(logs)-1]; {
	case first.Y != last.Y:
		shelveStanding(g, logs)
	case first.X != last.X:
		shelveLying(g, logs, geom.North)
	default:
		shelveLying(g, logs, geom.East)
	}
}

// shelveStanding gives a log at most one mushroom, on one of two adjoining sides.
func shelveStanding(g *growth, logs []geom.Pos) {
	first := g.drawSide()
	for _, log := range logs {
		if rise := log.Y - logs[0].Y; rise < 1 || rise > 4 {
			continue
		}
		for _, side := range [2]geom.Direction{first, first.Clockwise()} {
			if p := log.Side(side); wantsShelf(g, p) && !g.Block(p.Down(1)).Is(shelf.block) {
				shelf.place(g, p, side)
				break
			}
		}
	}
}

// shelveLying tries two opposite sides of each log.
func shelveLying(g *growth, logs []geom.Pos, first geom.Direction) {
	for _, log := range logs {
		for _, side := range [2]geom.Direction{first, first.Opposite()} {
			if p := log.Side(side); wantsShelf(g, p) && !isBeside(g, p, shelf.block) && !isBeside(g, log, shelf.block) {
				shelf.place(g, p, side)
			}
		}
	}
}

// wantsShelf draws for a mushroom at p, which must be free and away from water.
func wantsShelf(g *growth, p geom.Pos) bool {
	if g.Rand.Float() > sideChance {
		return false
	}
	s, water := g.Block(p), block.Water.Block()
	return s.Replaceable() && !s.Is(water) && !isBeside(g, p, water)
}

func isBeside(g *growth, p geom.Pos, b block.Block) bool {
	for _, side := range geom.Horizontals {
		if g.Block(p.Side(side)).Is(b) {
			return true
		}
	}
	return false
}
