package upgrade

import (
	"math"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// This file is a vocabulary for writing 26.3's JSON. Each call makes new nodes.

var (
	list    = jsontree.NewArray
	integer = jsontree.NewInt
	text    = jsontree.NewString
	boolean = jsontree.NewBool
	object  = jsontree.NewObject
)

func decimal(f float64) *node { return jsontree.NewFloat(f, 64) }

func id(name string) *node { return text(resource.Qualify(name)) }

func tagID(name string) *node { return text("#" + resource.Qualify(name)) }

func typed(name string) *node { return object().Set("type", id(name)) }

func triple(x, y, z int64) *node { return list(integer(x), integer(y), integer(z)) }

func weighted(data *node, weight int64) *node {
	return object().Set("data", data).Set("weight", integer(weight))
}

// set is a holder set of the named blocks or fluids.
func set(names ...string) *node {
	if len(names) == 1 {
		return id(names[0])
	}
	items := make([]*node, len(names))
	for i, name := range names {
		items[i] = id(name)
	}
	return list(items...)
}

// Int providers.

func uniform(lo, hi int64) *node {
	return typed("uniform").Set("min_inclusive", integer(lo)).Set("max_inclusive", integer(hi))
}

func trapezoid(lo, hi, plateau int64) *node {
	return typed("trapezoid").Set("min", integer(lo)).Set("max", integer(hi)).Set("plateau", integer(plateau))
}

// triangle is the difference of two draws from 0 to n. It draws twice even
// when n is 0, as the old patches did.
func triangle(n int64) *node { return trapezoid(-n, n, 0) }

// bounds returns the least and greatest values that an int provider declares.
func bounds(provider *node) (lo, hi int64, ok bool) {
	if n, ok := intOf(provider); ok {
		return n, n, true
	}
	kind := typeOf(provider)
	if hasValueWrapper(provider) && hidesFields(provider, "value") {
		provider = provider.Get("value")
	}
	switch kind {
	case "clamped":
		lo, hi, ok = between(provider, "min_inclusive", "max_inclusive")
		if least, most, known := bounds(provider.Get("source")); known {
			return max(lo, least), min(hi, most), ok
		}
		return lo, hi, ok
	case "constant":
		return bounds(provider.Get("value"))
	case "weighted_list":
		lo, hi = math.MaxInt64, math.MinInt64
		for _, entry := range itemsOf(provider.Get("distribution")) {
			l, h, ok := bounds(entry.Get("data"))
			if !ok {
				return 0, 0, false
			}
			lo, hi = min(lo, l), max(hi, h)
		}
		return lo, hi, lo <= hi
	case "trapezoid":
		return between(provider, "min", "max")
	}
	return between(provider, "min_inclusive", "max_inclusive")
}

func between(n *node, loKey, hiKey string) (lo, hi int64, ok bool) {
	lo, hasLo := intOf(n.Get(loKey))
	hi, hasHi := intOf(n.Get(hiKey))
	return lo, hi, hasLo && hasHi
}

// States and their providers.

func state(block string) *node { return object().Set("id", id(block)) }

func stateWith(block, property, value string) *node {
	return state(block).Set("properties", object().Set(property, text(value)))
}

func randomized(block, property string, lo, hi int64) *node {
	return typed("randomized_int").Set("source", state(block)).Set("property", text(property)).Set("values", uniform(lo, hi))
}

// onlyIf provides nothing where the predicate fails.
func onlyIf(predicate, provider *node) *node {
	return typed("rule_based").Set("rules", list(object().Set("if_true", predicate).Set("then", provider)))
}

// Block predicates.

func isBlock(names ...string) *node { return typed("matching_blocks").Set("blocks", set(names...)) }

func isFluid(names ...string) *node { return typed("matching_fluids").Set("fluids", set(names...)) }

func inTag(name string) *node { return typed("matching_block_tag").Set("tag", id(name)) }

func air() *node { return inTag("air") }

func not(predicate *node) *node { return typed("not").Set("predicate", predicate) }

func allOf(predicates ...*node) *node { return typed("all_of").Set("predicates", list(predicates...)) }

func anyOf(predicates ...*node) *node { return typed("any_of").Set("predicates", list(predicates...)) }

func above(predicate *node) *node { return predicate.Set("offset", triple(0, 1, 0)) }

func below(predicate *node) *node { return predicate.Set("offset", triple(0, -1, 0)) }

func onSturdyGround() *node { return below(typed("has_sturdy_face").Set("direction", text("up"))) }

// Placement modifiers.

func count(provider *node) *node { return typed("count").Set("count", provider) }

func offset(x, y, z *node) *node { return typed("offset").Set("x", x).Set("y", y).Set("z", z) }

func shift(x, y, z int64) *node { return offset(integer(x), integer(y), integer(z)) }

func scatter(xz, y int64) *node { return offset(triangle(xz), triangle(y), triangle(xz)) }

func filter(predicate *node) *node {
	return typed("block_predicate_filter").Set("predicate", predicate)
}

func chance(p *node) *node { return typed("random_chance").Set("chance", p) }

func heightmap(name string) *node { return typed("heightmap").Set("heightmap", text(name)) }

// Features.

func placed(feature *node, modifiers ...*node) *node {
	return object().Set("feature", feature).Set("placement", list(modifiers...))
}

func simpleBlock(provider *node) *node { return typed("simple_block").Set("to_place", provider) }

func sequence(features ...*node) *node { return typed("sequence").Set("features", list(features...)) }

func overlay(features ...*node) *node { return typed("overlay").Set("features", list(features...)) }

func selector(entries ...*node) *node {
	return typed("weighted_random_selector").Set("features", list(entries...))
}

// stalk is a column that ends in one tip, however short it is cut.
func stalk(direction string, allowed, height *node, body string, tip *node) *node {
	layer := func(height, provider *node) *node { return object().Set("height", height).Set("provider", provider) }
	return typed("block_column").
		Set("layers", list(layer(height, state(body)), layer(integer(1), tip))).
		Set("direction", text(direction)).
		Set("allowed_placement", allowed).
		Set("prioritize_tip", boolean(true))
}

// A side is one of the four horizontal directions.
type side struct {
	name string
	x, z int64
}

var (
	north, east = side{"north", 0, -1}, side{"east", 1, 0}
	south, west = side{"south", 0, 1}, side{"west", -1, 0}
)

// Density functions.

func unary(kind string, input *node) *node { return typed(kind).Set("input", input) }

func binary(kind string, left, right *node) *node {
	return typed(kind).Set("left", left).Set("right", right)
}

func clamp(input *node, lo, hi float64) *node {
	return unary("clamp", input).Set("min", decimal(lo)).Set("max", decimal(hi))
}

func atLevelZero(input *node) *node {
	return typed("slice").Set("axis", text("y")).Set("coordinate", integer(0)).Set("input", input)
}

// ifInRange is then where input is at least lo and below hi.
func ifInRange(input *node, lo, hi float64, then, otherwise *node) *node {
	return unary("range_choice", input).Set("min_inclusive", decimal(lo)).Set("max_exclusive", decimal(hi)).
		Set("when_in_range", then).Set("when_out_of_range", otherwise)
}
