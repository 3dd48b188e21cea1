package upgrade

import (
	"slices"
	"strings"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// This file undoes relink.go: it gives vanilla's features the ids and the meanings that
// they had in the target's version.

// wholesOf returns the splits that the target has in place of one of vanilla's plants.
// It reports false if the target has the plant itself, or if name is no such plant.
func (w *writer) wholesOf(name string) (wholes []split, isPlant bool) {
	for _, s := range splits {
		if s.new != name || !w.before(s.since) || s.old == simpleSeagrass {
			continue
		}
		isPlant = true
		hasOwnFile := s.old != s.new && w.Library.Tree(featureRegistry, resource.Qualify(s.old)) != nil
		if !hasOwnFile && Arrival(featureRegistry, s.old) <= w.Format {
			wholes = append(wholes, s)
		}
	}
	return wholes, isPlant
}

// HasPlantsOf reports whether the target has some plant that one of vanilla's files places, and
// that an older version spread by itself. Otherwise the file need not follow an override of that.
func (t Target) HasPlantsOf(registry string, root *jsontree.Node) (found bool) {
	walkFile(registry, root, func(user site) {
		name := nameOf(user.Get("feature"))
		isPlant := func(s split) bool { return (s.new == name || s.old == name) && s.since <= t.Format }
		found = found || user.role == placedRole && slices.ContainsFunc(splits, isPlant)
	})
	return found
}

// wholeOf returns the modifiers that the feature s.old has inside it. The game's own placed features,
// which the target's version has without them, must come out as they are in the library.
func (w *writer) wholeOf(s split) parts {
	if p, isOldFile := s.override(w.Library.AsWritten()); isOldFile && nameOf(p.plant) == s.new {
		return parts{tail: list(p.tail...).Clone().Items, early: p.early}
	}
	var games, packs []*node
	for _, name := range w.Library.IDs(placedRegistry) {
		if !resource.InGame(name) || w.lacksID(placedRegistry, w.formerID(placedRegistry, name)) {
			continue
		}
		switch user := w.Library.Tree(placedRegistry, name); {
		case nameOf(user.Get("feature")) != s.new:
		case w.Library.Defines(placedRegistry, name):
			packs = append(packs, user)
		default:
			games = append(games, user)
		}
	}
	p := s.parts()
	// If a pack has both the plant and all its users, any of them can have its way.
	users := games
	isOverridden := w.Library.Defines(featureRegistry, resource.Qualify(s.new))
	if len(users) == 0 && isOverridden {
		users = packs
	}
	for _, user := range users {
		if tail := s.tailIn(itemsOf(user.Get("placement"))); tail != nil {
			return parts{tail: list(tail...).Clone().Items, early: p.early}
		}
	}
	if len(users) > 0 && isOverridden && !s.shared {
		return parts{}
	}
	return p
}

// tailIn returns those of a user's modifiers that are there on behalf of s, whatever their numbers.
func (s split) tailIn(modifiers []*node) []*node {
	p := s.parts()
	if p.early {
		modifiers, _ = cutBiomeFilter(modifiers)
	}
	if s.since == v26_1 && !s.shared {
		for i := range modifiers {
			if tries, _, _, rest := asPatch(modifiers[i:]); tries > 0 && !slices.ContainsFunc(rest, isBiomeFilter) {
				return modifiers[i:]
			}
		}
		return nil
	}
	matches := func(a, b *node) bool { return typeOf(a) == typeOf(b) }
	if s.shared {
		matches = sameKind
	}
	tail := modifiers[max(len(modifiers)-len(p.tail), 0):]
	if len(tail) == 0 || !slices.EqualFunc(tail, p.tail, matches) {
		return nil
	}
	return tail
}

// rejoinVanilla mends a placed feature that names one of vanilla's plants. It names the old
// feature if that does just the same, and otherwise has the plant written out.
func (w *writer) rejoinVanilla(placed *node) {
	feature := placed.Get("feature")
	wholes, isPlant := w.wholesOf(nameOf(feature))
	if !isPlant || w.rejoined[placed] {
		return
	}
	w.rejoined[placed] = true
	for _, s := range wholes {
		spellings := []parts{w.wholeOf(s)}
		if !w.Library.Defines(featureRegistry, resource.Qualify(s.new)) {
			spellings = append(spellings, s.parts())
		}
		for _, p := range spellings {
			// The old feature without modifiers does for any user, but has the last claim to one that ends as a patch.
			isPatch := len(p.tail) == 0 && s.shared && slices.ContainsFunc(placed.Get("placement").Items, isOffset)
			if !isPatch && p.detach(placed) {
				replace(feature, id(s.old))
				return
			}
		}
	}
	w.flowers[placed] = w.isFlower(placed)
	w.writeOut(featureRegistry, feature)
}

// writeWholes writes an override of one of vanilla's plants as the features that the target has
// in its place. It reports false if the file is of another kind.
func (w *writer) writeWholes() bool {
	wholes, isPlant := w.wholesOf(shorten(w.file.ID))
	if w.file.Registry != featureRegistry || !isPlant {
		return false
	}
	plant := w.file.Root
	w.file.Root = nil // if the target has none of them, each user has the plant written out
	if len(wholes) == 0 {
		w.noteNothingToOverride()
	}
	for i, s := range wholes {
		whole := w.newWriter(Resource{featureRegistry, resource.Qualify(s.old), plant})
		if tail := w.wholeOf(s).tail; len(tail) > 0 {
			whole.file.Root = sequence(placed(whole.file.Root, tail...))
		}
		whole.rewrite()
		if i == 0 {
			w.file = whole.file
		} else {
			w.needed = append(w.needed, whole.file)
		}
		w.needed = append(w.needed, whole.needed...)
		w.notes = append(w.notes, whole.notes...)
	}
	return true
}

// isFlower reports whether s had the type flower, which bone meal looked for.
func (s split) isFlower() bool {
	return strings.HasPrefix(s.old, "flower_") || strings.HasPrefix(s.old, "wildflowers_")
}

// isFlower reports whether bone meal grows the feature that a placed feature names.
func (w *writer) isFlower(placed *node) bool {
	feature := placed.Get("feature")
	if !feature.Is(jsontree.String) {
		s, _ := splitFrom(shorten(w.file.ID))
		return w.flowers[placed] || s.isFlower() && placed == onlyChild(w.file.Root)
	}
	flowers, _ := w.Library.Tag(featureRegistry, resource.Qualify("can_spawn_from_bone_meal"))
	return slices.Contains(flowers, resource.Qualify(feature.Text))
}

// formerID undoes [ID], but for the splits.
func (w *writer) formerID(registry, id string) string {
	name := shorten(id)
	switch registry {
	case blockTagRegistry:
		return w.formerTag(id)
	case structureTagRegistry:
		if old := oldName(renamedStructureTags, name); old != "" && w.before(v26_3) {
			return resource.Qualify(old)
		}
	case featureRegistry:
		if own, isAside := strings.CutPrefix(name, asidePrefix); isAside && isTaken(own) && w.before(v26_1) {
			return resource.Qualify(own)
		}
		fallthrough
	case placedRegistry:
		if old := strings.TrimSuffix(name, leafLitterSuffix); slices.Contains(leafLitter, old) && w.before(v1_21_5) {
			return resource.Qualify(old)
		}
	case blockRegistry:
		if old := oldName(renamedBlocks, name); old != "" && w.lacksID(blockRegistry, name) {
			return resource.Qualify(old)
		}
	}
	return id
}

// restoreSugarCane undoes orderSugarCane.
func (w *writer) restoreSugarCane(steps *node) {
	if !w.before(Reordered) {
		return
	}
	for _, step := range itemsOf(steps) {
		cane, pumpkin := indexOfName(step, "patch_sugar_cane"), indexOfName(step, "patch_pumpkin")
		if pumpkin >= 0 && cane > pumpkin {
			moveItem(step, cane, pumpkin)
		}
	}
}
