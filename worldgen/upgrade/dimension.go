package upgrade

// This file holds what a dimension type needs to load. The keys that became
// attributes in 1.21.11 stay where they are: 26.3 ignores them.

var dragonFightStep = step{
	since: v26_1, message: "a dimension type's has_ender_dragon_fight became required", instead: "add it",
	match: func(s site) bool { return s.role == dimensionTypeRole && !has(s.node, "has_ender_dragon_fight") },
	apply: func(u *upgrader, s site) {
		// The fight went by the id of the type.
		isEnd := u.file.Registry == dimensionTypeRegistry && shorten(u.file.ID) == "the_end"
		s.Set("has_ender_dragon_fight", boolean(isEnd))
	},
}

// dimension visits what is written out in a dimension.
func (w walker) dimension(dimension *node) {
	w.walk(site{node: dimension.Get("type"), role: dimensionTypeRole}, "")
	generator := dimension.Get("generator")
	settings := site{node: generator.Get("settings"), role: settingsRole, inMod: isModded(generator)}
	if typeOf(generator) == "flat" {
		settings.role = otherRole
	}
	w.walk(settings, "")
	if source := generator.Get("biome_source"); typeOf(source) == "checkerboard" {
		w.enter(site{node: source})
		w.leave(site{node: source})
	}
}
