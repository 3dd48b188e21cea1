package datapack

import (
	"fmt"
	"slices"
	"strings"

	"hzsh/worldgen/biome"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/mod"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/world"
)

// This file applies biome modifiers: to a biome's features, carvers and climate, and to features themselves.

// modifiersOf returns the modifiers that act on a biome, in order.
func (r *Registry) modifiersOf(biomeID string) []*Modifier {
	return slices.DeleteFunc(slices.Clone(r.Modifiers()), func(m *Modifier) bool { return !slices.Contains(m.Biomes, biomeID) })
}

// modifyListing changes a biome's lists. Nothing takes out a feature that is added twice.
func (r *Registry) modifyListing(listing *biome.Listing) {
	r.warnedOfModifiers.Do(r.warnOfModifiers)
	for _, m := range r.modifiersOf(listing.Biome) {
		for _, step := range m.Steps {
			switch {
			case m.Action == mod.AddFeatures:
				for len(listing.Steps) <= step {
					listing.Steps = append(listing.Steps, nil)
				}
				listing.Steps[step] = append(listing.Steps[step], m.Entries...)
			case step < len(listing.Steps):
				listing.Steps[step] = r.without(listing.Steps[step], m)
			}
		}
	}
}

// without returns one step less what a modifier removes. That is every occurrence,
// except for Lithostitched on Fabric, which takes only the first.
func (r *Registry) without(step []biome.Entry, m *Modifier) []biome.Entry {
	for _, removed := range m.Entries {
		isRemoved := func(e biome.Entry) bool { return e.Name == removed.Name }
		if r.loader.ModifierFolder() != "" {
			step = slices.DeleteFunc(step, isRemoved)
		} else if i := slices.IndexFunc(step, isRemoved); i >= 0 {
			step = slices.Delete(step, i, i+1)
		}
	}
	return step
}

// warnOfModifiers names those that leave the biomes other than the game would have them.
// It gives one warning for each cause.
func (r *Registry) warnOfModifiers() {
	var causes []string
	ids := map[string][]string{}
	add := func(m *Modifier, cause string) {
		if ids[cause] == nil {
			causes = append(causes, cause)
		}
		ids[cause] = append(ids[cause], m.File.ID)
	}
	for _, m := range r.Modifiers() {
		switch {
		case m.Action == mod.ChangesTerrain: // told of when terrain is made
		case m.Skipped != "" && len(m.Problems) > 0:
			r.Warn(fmt.Errorf("the biome modifier %s is not applied: %w", m.File.ID, m.Problems))
		case m.Skipped != "":
			add(m, "not applied, since "+m.Skipped)
		case len(m.Partial) > 0 && m.Action != mod.Nothing:
			add(m, "applied only in part, since "+PartialReason(m.Partial))
		case r.Rival(m) != nil:
			add(m, "applied after "+r.Rival(m).File.ID+", though the game may take the two in either order, which changes their seeds")
		}
	}
	for _, cause := range causes {
		r.warnOfSkipped(ids[cause], cause)
	}
}

// PartialReason explains a modifier's Partial.
func PartialReason(tags []string) string {
	return "only the loader knows the members of " + strings.Join(tags, " and ") + " (load its jar as a pack)"
}

func (r *Registry) warnOfSkipped(ids []string, cause string) {
	const shown = 3
	names := strings.Join(ids[:min(len(ids), shown)], ", ")
	if len(ids) > shown {
		names += fmt.Sprintf(" and %d more", len(ids)-shown)
	}
	message := "the biome modifier " + names + " is " + cause
	if len(ids) > 1 {
		message = "each of the biome modifiers " + names + " is " + cause
	}
	r.Warn(&codec.Problem{Code: NotApplied, Message: message})
}

func (r *Registry) warnOfTerrainModifiers() {
	var ids []string
	for _, m := range r.Modifiers() {
		if m.Action == mod.ChangesTerrain {
			ids = append(ids, m.File.ID)
		}
	}
	if len(ids) > 0 {
		r.warnOfSkipped(ids, "not applied, so the game's terrain may differ")
	}
}

// modifyClimate returns a biome's climate as its modifiers leave it.
func (r *Registry) modifyClimate(biomeID string, climate world.Climate) world.Climate {
	for _, m := range r.modifiersOf(biomeID) {
		if c := m.Climate; m.Action == mod.ReplaceClimate {
			climate = world.Climate{
				Temperature:   c.Temperature,
				Frozen:        c.TemperatureModifier == biome.Frozen,
				Precipitation: c.HasPrecipitation,
			}
		}
	}
	return climate
}

// modifyTree returns the JSON of a feature or a placed feature as Lithostitched leaves it.
func (r *Registry) modifyTree(registry, id string, tree *jsontree.Node) *jsontree.Node {
	if registry != Features && registry != PlacedFeatures || !tree.Is(jsontree.Object) {
		return tree
	}
	for _, m := range r.Modifiers() {
		switch {
		case m.Action == mod.StackFeature && registry == Features && r.names(m.Features, registry, id):
			tree = stacked(tree, m)
		case m.Action == mod.RedirectFeature && registry == PlacedFeatures && r.names(m.Features, registry, id):
			tree = tree.Clone().Set("feature", m.Stacked)
		}
	}
	return tree
}

// names reports whether a holder set has an id.
func (r *Registry) names(set *jsontree.Node, registry, id string) bool {
	ids, _ := codec.DecodeIDs(NewCodec(r, nil), "", registry, set) // a faulty set still gives what is sound
	return slices.Contains(ids, resource.Qualify(id))
}

// stacked writes a stack with the game's own types, which add no draw. An overlay runs all
// its parts and succeeds if any does; a sequence stops at the first that fails.
func stacked(base *jsontree.Node, m *Modifier) *jsontree.Node {
	typed := func(name string) *jsontree.Node {
		n := jsontree.NewObject().Set("type", jsontree.NewString(name))
		n.Place = base.Place
		return n
	}
	placed := func(feature *jsontree.Node) *jsontree.Node {
		return jsontree.NewObject().Set("feature", feature).Set("placement", jsontree.NewArray())
	}
	of := func(name string, parts ...*jsontree.Node) *jsontree.Node {
		return typed(name).Set("features", jsontree.NewArray(parts...))
	}
	if m.Always {
		return of("overlay", placed(base), m.Stacked)
	}
	neverFails := of("overlay", m.Stacked, placed(typed("no_op")))
	return of("sequence", placed(base), placed(neverFails))
}
