package funnel

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"hzsh/runtime/outline"
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/survival"
)

// text puts into words a cause of loss at a stage.
func (c cause) text(stage codec.Definition) string {
	switch {
	case c.phrase != "":
		return outline.Short(c.phrase)
	case c.predicate == nil:
		return dropped(stage)
	case stage.Meta().Type().Name == "environment_scan":
		return "the scan's start " + c.text(c.predicate)
	case c.predicate.Meta().Type().Name == "would_survive" && !c.held:
		state := stateOf(c.predicate)
		need, _ := survival.Needs(state)
		text := outline.Short(state.Block().Name() + " needs " + need)
		if c.light > 0 {
			text += fmt.Sprint("; the light is ", c.light-1)
		}
		return text
	case c.held:
		return "must not have " + wanted(c.predicate)
	}
	return "needs " + wanted(c.predicate)
}

func field(def codec.Definition, name string) string { return outline.Value(outline.Field(def, name)) }

// dropped says why a modifier of some type gives no position.
func dropped(m codec.Definition) string {
	switch m.Meta().Type().Name {
	case "biome":
		return "needs a biome that lists it"
	case "rarity_filter", "random_chance":
		return "lost by chance"
	case "count":
		return "the count was 0"
	case "noise_based_count", "noise_threshold_count":
		return "the noise made the count 0"
	case "heightmap":
		return "the column has no ground for " + field(m, "heightmap")
	case "count_on_every_layer":
		return "no column that was tried has a floor"
	case "fixed_placement":
		return "none of its positions is in the chunk"
	case "environment_scan":
		return fmt.Sprintf("the scan %s, of at most %s blocks, did not find %s", field(m, "direction_of_search"), field(m, "max_steps"), wanted(child(m, "target_condition")))
	case "surface_water_depth_filter":
		return "water or plants stand more than " + field(m, "max_water_depth") + " deep on the ground"
	case "surface_relative_threshold_filter":
		return "needs a y " + fromSurface(field(m, "min_inclusive"), field(m, "max_inclusive"), field(m, "heightmap"))
	}
	return "it gave no position"
}

func fromSurface(least, most, heightmap string) string {
	at := func(offset string) string {
		if strings.HasPrefix(offset, "-") {
			return heightmap + offset
		}
		return heightmap + "+" + offset
	}
	switch {
	case least == strconv.Itoa(math.MinInt32):
		return "of at most " + at(most)
	case most == strconv.Itoa(math.MaxInt32):
		return "of at least " + at(least)
	}
	return "from " + at(least) + " to " + at(most)
}

// wanted says what makes a block predicate hold, as a noun phrase.
func wanted(p codec.Definition) string {
	switch name := p.Meta().Type().Name; name {
	case "not":
		return "anything but " + wanted(child(p, "predicate"))
	case "all_of", "any_of":
		return wantedOfSeveral(name, codec.Children(p))
	case "volume_match":
		return fmt.Sprintf("%s from %s to %s", wanted(child(p, "match")), field(p, "min"), field(p, "max"))
	case "height_range":
		return fmt.Sprintf("a y from %s to %s", field(p, "min_inclusive"), field(p, "max_inclusive"))
	case "matching_biomes":
		return "the biome " + choice(p, "biomes")
	}
	return wantedBlock(p) + beside(offsetOf(p))
}

// wantedOfSeveral says a thing once if it is wanted in several places.
func wantedOfSeveral(name string, children []codec.Child) string {
	var parts, things []string
	for _, c := range children {
		part := wanted(c.Definition)
		parts, things = append(parts, part), append(things, strings.TrimSuffix(part, beside(offsetOf(c.Definition))))
	}
	joint, share := " or ", "one"
	if name == "all_of" {
		joint, share = ", and ", "each"
	}
	switch {
	case len(parts) == 0:
		return "an empty " + name
	case len(parts) > 2 && len(slices.Compact(things)) == 1:
		return fmt.Sprintf("%s at %s of %d offsets", things[0], share, len(parts))
	}
	return strings.Join(parts, joint)
}

func wantedBlock(p codec.Definition) string {
	switch p.Meta().Type().Name {
	case "matching_blocks":
		return choice(p, "blocks")
	case "matching_block_tag":
		return "#" + strings.TrimPrefix(field(p, "tag"), "#")
	case "matching_fluids":
		return "the fluid " + choice(p, "fluids")
	case "solid", "replaceable":
		return "a " + p.Meta().Type().Name + " block"
	case "has_sturdy_face":
		return "a sturdy " + field(p, "direction") + " face"
	case "would_survive":
		return "a place where " + field(p, "state") + " survives"
	case "inside_world_bounds":
		return "a place inside the world"
	}
	return outline.Short(p.Meta().Title())
}

// choice gives a set: "stone", "#logs", "air or water".
func choice(def codec.Definition, name string) string {
	const most = 4
	set := outline.Field(def, name)
	if len(set.Items) == 0 {
		return outline.Value(set)
	}
	var names []string
	for _, item := range set.Items[:min(len(set.Items), most)] {
		names = append(names, outline.Value(item))
	}
	if more := len(set.Items) - most; more > 0 {
		names = append(names, fmt.Sprint(more, " more"))
	}
	return strings.Join(names, " or ")
}

func beside(offset geom.Pos) string {
	switch offset {
	case geom.Pos{}:
		return ""
	case geom.Down.Step():
		return " below"
	case geom.Up.Step():
		return " above"
	}
	return fmt.Sprintf(" at offset %d,%d,%d", offset.X, offset.Y, offset.Z)
}

func offsetOf(p codec.Definition) (offset geom.Pos) {
	if n := outline.Field(p, "offset"); n != nil {
		offset, _ = n.Value.(geom.Pos)
	}
	return offset
}

func stateOf(p codec.Definition) block.State { return outline.Field(p, "state").Value.(block.State) }
