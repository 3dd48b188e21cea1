package upgrade

var dragonFightStep = step{
	since: v26_1, message: "a dimension type's has_ender_dragon_fight became required", instead: "add it",
	match: func(s site) bool { return s.role == dimensionTypeRole && !has(s.node, "has_ender_dragon_fight") },
	apply: func(u *upgrader, s site) {
		s.Set("has_ender_dragon_fight", boolean(hadDragonFight(u.file.Registry, u.file.ID)))
	},
}

// hadDragonFight reports whether a file's dimension type had the fight before 26.1, when that went by its id.
func hadDragonFight(registry, id string) bool {
	return registry == dimensionTypeRegistry && shorten(id) == "the_end"
}

// dimensionTypesIn returns those that a file is, or writes out.
func dimensionTypesIn(registry string, root *node) (types []*node) {
	if registry == dimensionTypeRegistry {
		return objectsAmong([]*node{root})
	}
	for _, dimension := range dimensionsIn(registry, root) {
		types = append(types, dimension.Get("type"))
	}
	return objectsAmong(types)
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
