package upgrade

import (
	"slices"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// This file keeps placed features and vanilla's split features in step, when
// the two come from different versions. The rule is that a vanilla feature is
// always the plant alone, whoever defines it, and each user adds the modifiers
// of the definition that wins.

func splitFrom(old string) (split, bool) {
	i := slices.IndexFunc(splits, func(s split) bool { return s.old == old })
	if i < 0 {
		return split{}, false
	}
	return splits[i], true
}

// keepsID reports whether file, which defines s.old, stays whole under that id.
func (s split) keepsID(file File) bool {
	return s.borrowed || s.shared && !file.Vanilla || s.old != s.new && file.Format >= s.since
}

// splitVanillaFeature leaves the file with its plant alone, if it defines one of the splits.
func (u *upgrader) splitVanillaFeature() {
	s, ok := splitFrom(shorten(u.file.ID))
	p, wrapped := u.wrapped[u.root]
	if !ok || !wrapped || u.file.Registry != featureRegistry || s.keepsID(u.file) {
		return
	}
	if !p.plant.Is(jsontree.Object) {
		p.plant = sequence(placed(p.plant)) // a file cannot be just an id
	}
	u.root, u.moved = p.plant, p
}

// override returns what the users of s must place, if an older file defines it.
func (s split) override(stack Stack) (parts, bool) {
	if s.shared {
		if file, ok := stack.Original(featureRegistry, resource.Qualify(s.old)); ok && file.Format < s.since {
			return parts{plant: id(s.old)}, true
		}
	}
	file, ok := stack.Original(featureRegistry, resource.Qualify(s.new))
	if !ok || file.lowest() >= Current || shorten(file.ID) != s.old {
		return parts{}, false
	}
	u := newUpgrader(file, stack)
	u.rewrite()
	return parts{plant: id(s.new), tail: u.moved.tail, early: u.moved.early}, u.era < s.since
}

// oldReference returns the split that name stands for, if the file means the whole of it.
func (u *upgrader) oldReference(name string) (split, bool) {
	s, ok := splitFrom(name)
	switch {
	case !ok:
		return s, false
	case s.old == s.new:
		return s, u.era < s.since
	}
	return s, u.declaresBefore(s.since) && !u.stack.Has(featureRegistry, resource.Qualify(name))
}

// relink mends a placed feature that names its feature by id.
func (u *upgrader) relink(s site) {
	feature := s.Get("feature")
	if s.role != placedRole || !feature.Is(jsontree.String) || !s.Get("placement").Is(jsontree.Array) {
		return
	}
	u.followLeafLitter(featureRegistry, feature)
	name := nameOf(feature)
	if aside := asidePrefix + name; u.file.Format < v26_1 && isTaken(name) && u.stack.Has(featureRegistry, resource.Qualify(aside)) {
		replace(feature, id(aside))
	} else if old, ok := u.oldReference(name); ok || !u.file.Vanilla && old.parts != nil && u.placesOwnPatch(s.node, old) {
		u.rebuild(s.node, old)
	} else if u.file.Vanilla {
		u.adoptOverride(s.node, name)
	}
}

// rebuild puts the whole of an old feature back around its plant.
func (u *upgrader) rebuild(placed *node, s split) {
	feature := placed.Get("feature")
	p, overridden := s.override(u.stack)
	if !overridden {
		p = s.parts()
		if p.plant == nil {
			p.plant = id(s.new)
		}
		if s.since == v26_3 {
			u.noteImitation(s.old, feature)
		}
	}
	u.attachAt(placed, p)
}

// attachAt attaches p, with its new nodes at the place of the old reference.
func (u *upgrader) attachAt(placed *node, p parts) {
	for _, n := range slices.Concat(p.tail, []*node{p.plant}) {
		inheritPlaces(n, placed.Get("feature").Place)
	}
	p.attach(placed)
}

// adoptOverride swaps the modifiers that one of vanilla's placed features has on
// behalf of its feature for those of an older pack's override of that feature.
func (u *upgrader) adoptOverride(placed *node, name string) {
	placement := placed.Get("placement")
	for _, s := range splits {
		if s.new != name {
			continue
		}
		if own, carried := s.strip(placement.Items); carried || s.bare {
			if p, ok := s.override(u.stack); ok {
				placement.Items = own
				u.attachAt(placed, p)
			}
			return
		}
	}
}

// placesOwnPatch reports whether the placed feature is from a pack that declares
// a later version than it was written for, and counts on an override of s to
// spread itself.
func (u *upgrader) placesOwnPatch(placed *node, s split) bool {
	if s.old != s.new || u.file.lowest() >= Current || slices.ContainsFunc(placed.Get("placement").Items, isOffset) {
		return false
	}
	_, overridden := s.override(u.stack)
	return overridden
}

func isOffset(modifier *node) bool { return typeOf(modifier) == "offset" }

// strip undoes attach. It reports false if modifiers do not end as vanilla's users of s do.
func (s split) strip(modifiers []*node) ([]*node, bool) {
	p, end := s.parts(), len(modifiers)
	if p.early && end > 0 && isBiomeFilter(modifiers[end-1]) {
		end--
	}
	start := end - len(p.tail)
	if start < 0 || start == end || !slices.EqualFunc(modifiers[start:end], p.tail, sameKind) {
		return modifiers, false
	}
	var restored []*node
	if slices.ContainsFunc(p.tail, isHeightmap) {
		restored = append(restored, heightmap("OCEAN_FLOOR_WG"))
	}
	return slices.Concat(modifiers[:start], restored, modifiers[end:]), true
}

// sameKind compares counts too, which tell the users of a shared plant apart.
func sameKind(a, b *node) bool {
	return typeOf(a) == typeOf(b) && jsontree.Equal(a.Get("count"), b.Get("count"))
}

// PlacesOverride reports whether one of vanilla's files names a feature
// that an older pack overrides. It spares most files from being copied.
func PlacesOverride(file File, stack Stack) (found bool) {
	if !file.Vanilla || file.Registry != featureRegistry && file.Registry != placedRegistry {
		return false
	}
	walkFile(file.Registry, file.Root, func(site site) {
		name := nameOf(site.Get("feature"))
		for _, s := range splits {
			if !found && site.role == placedRole && s.new == name {
				_, found = s.override(stack)
			}
		}
	})
	return found
}

// followLeafLitter renames a reference to a feature or a placed feature.
func (u *upgrader) followLeafLitter(registry string, reference *node) {
	name := nameOf(reference)
	if !slices.Contains(leafLitter, name) || !u.declaresBefore(v1_21_5) || u.stack.Has(registry, resource.Qualify(name)) {
		return
	}
	replace(reference, id(name+leafLitterSuffix))
	if file, _ := u.stack.Original(registry, reference.Text); shorten(file.ID) != name {
		u.note(Differs, reference, "", "%s became %s in 1.21.5, which adds to it", name, name+leafLitterSuffix)
	}
}
