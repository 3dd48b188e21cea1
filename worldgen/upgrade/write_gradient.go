package upgrade

import "hzsh/worldgen/jmath"

// This file writes a gradient with the y_clamped_gradient that older versions have.

// A ramp is the numbers of a gradient.
type ramp struct {
	from, to           int64
	fromValue, toValue float64
	tiling             string
}

func rampOf(n *node) ramp {
	g := ramp{tiling: nameOf(fieldOrDefault(n, "tiling"))}
	from, _ := floatOf(n.Get("from_coordinate"))
	to, _ := floatOf(n.Get("to_coordinate"))
	g.from = int64(jmath.Int(from))
	g.to = int64(jmath.Int(to))
	g.fromValue, _ = floatOf(n.Get("from_value"))
	g.toValue, _ = floatOf(n.Get("to_value"))
	if g.from == g.to {
		g.to++ // the decoder refuses it
	}
	return g
}

func (g ramp) at(y int64) float64 {
	width := g.to - g.from
	steps := jmath.FloorMod(y-g.from, width)
	switch {
	case g.tiling == "clamp_to_edge":
		steps = jmath.Clamp(y, min(g.from, g.to), max(g.from, g.to)) - g.from
	case g.tiling == "mirrored_repeat" && (y-g.from-steps)/width%2 != 0:
		steps = width - steps
	}
	return g.fromValue + float64(float64(steps)*(g.toValue-g.fromValue))/float64(width)
}

// between returns the part of the ramp between two heights, over which it must be straight.
func (g ramp) between(lo, hi int64) *node {
	if lo == hi {
		return decimal(g.at(lo))
	}
	return slope(lo, hi, g.at(lo), g.at(hi))
}

// gradient returns nil for one that is a y_clamped_gradient as it is.
func (t *terrainWriter) gradient(n *node) *node {
	if nameOf(n.Get("axis")) != "y" {
		return t.refused(n, v26_3, "a gradient on x or z", "use a noise; older functions cannot tell x or z")
	}
	g := rampOf(n)
	if g.tiling != "clamp_to_edge" {
		return g.tiles()
	}
	held := func(y int64) int64 { return jmath.Clamp(y, lowestSlope, highestSlope) }
	if held(g.from) == g.from && held(g.to) == g.to {
		return nil
	}
	return g.between(held(g.from), held(g.to))
}

// tiles has one slope for each repetition within the heights that a world can have.
func (g ramp) tiles() *node {
	const bottom, top = -2048, 2048
	width := max(g.to-g.from, g.from-g.to)
	first := g.from // of a tile
	if g.to < g.from {
		first++ // the tiles run downward, so each ends where one would start
	}
	var thresholds, slopes []*node
	for y := int64(bottom); y <= top; {
		next := min(y-jmath.FloorMod(y-first, width)+width, top+1)
		if y > bottom {
			thresholds = append(thresholds, decimal(float64(y)))
		}
		slopes = append(slopes, g.between(y, next-1))
		y = next
	}
	return byIntervals(blockY(), thresholds, slopes)
}
