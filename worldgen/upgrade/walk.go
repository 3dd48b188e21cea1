package upgrade

import (
	"cmp"
	"strings"

	"hzsh/worldgen/jsontree"
)

// A role is what an object stands for, where its type alone cannot tell.
type role uint8

const (
	otherRole role = iota
	featureRole
	configRole // a feature's fields, before they moved up beside its type
	choiceRole // an entry of a selector, which holds a placed feature
	placedRole
	modifierRole
	biomeRole
	poolRole // a template pool or one of its elements, which may be a placed feature

	densityRole // a density function, or what holds them: a router, or a spline and its points
	settingsRole
	ruleRole // a surface or material rule, or a condition
	carverRole
	dimensionTypeRole
)

// A site is one object of a file.
type site struct {
	*node
	role role
	key  string // under which it, or the list that it is in, stands

	// inMod says that it is, or lies inside, a mod's type or a mod's key. What a
	// mod does with its fields is anybody's guess, so they are never judged.
	inMod bool
}

// walk visits the objects of the file that may need upgrading, innermost first.
func (u *upgrader) walk(visit func(site)) { walkFile(u.file.Registry, u.root, visit) }

func walkFile(registry string, root *node, visit func(site)) {
	walker{after: visit}.file(registry, root)
}

func walk(s site, owner string, visit func(site)) { walker{after: visit}.walk(s, owner) }

// A walker visits each object before or after all that it holds. Either function may be nil.
type walker struct{ before, after func(site) }

func (w walker) enter(s site) {
	if w.before != nil && s.role != configRole {
		w.before(s)
	}
}

func (w walker) leave(s site) {
	if w.after != nil && s.role != configRole {
		w.after(s)
	}
}

func (w walker) file(registry string, root *node) {
	switch registry {
	case featureRegistry:
		w.walk(site{node: root, role: featureRole}, "")
	case placedRegistry:
		w.walk(site{node: root, role: placedRole}, "")
	case biomeRegistry:
		if root.Is(jsontree.Object) {
			w.enter(site{node: root, role: biomeRole})
		}
		w.walk(site{node: root.Get("features"), role: placedRole}, "")
		carvers := root.Get("carvers")
		if hasCarvingSteps(carvers) {
			carvers = carvers.Get("air")
		}
		w.walk(site{node: carvers, role: carverRole}, "")
		if root.Is(jsontree.Object) {
			w.leave(site{node: root, role: biomeRole})
		}
	case processorRegistry, providerRegistry:
		w.walk(site{node: root}, "")
	case poolRegistry:
		w.walk(site{node: root, role: poolRole}, "")
	case noiseRegistry:
		w.walk(site{node: root}, "")
	case densityRegistry:
		w.walk(site{node: root, role: densityRole}, "")
	case settingsRegistry:
		w.walk(site{node: root, role: settingsRole}, "")
	case materialRuleRegistry:
		w.walk(site{node: root, role: ruleRole}, "")
	case carverRegistry:
		w.walk(site{node: root, role: carverRole}, "")
	case dimensionTypeRegistry:
		w.walk(site{node: root, role: dimensionTypeRole}, "")
	case dimensionRegistry, presetRegistry:
		for _, dimension := range dimensionsIn(registry, root) {
			w.dimension(dimension)
		}
	default:
		if isModifierRegistry(registry) {
			w.modifier(root)
		}
	}
}

// walk takes the type of the nearest feature as owner.
func (w walker) walk(s site, owner string) {
	if s.node == nil {
		return
	}
	if s.Kind == jsontree.Object {
		// Under whatever key a mod keeps a placed feature, it is the game that reads it.
		if s.inMod && s.role != configRole && has(s.node, "feature") && s.Get("placement").Is(jsontree.Array) {
			s.role = placedRole
			s.inMod = false
		}
		s.inMod = s.inMod || hasModsType(s.node)
		w.enter(s)
	}
	for _, item := range s.Items {
		w.walk(site{item, s.role, s.key, s.inMod}, owner)
	}
	if s.Kind != jsontree.Object {
		return
	}
	if s.role == featureRole {
		owner = typeOf(s.node)
	}
	for _, m := range s.Members {
		// A block entity's data is the author's own NBT, whatever it looks like.
		if m.Key != "block_entity_modifier" {
			inMod := s.inMod || strings.Contains(m.Key, ":")
			w.walk(site{m.Value, roleUnder(s.role, owner, m.Key), m.Key, inMod}, owner)
		}
	}
	w.leave(s)
}

func roleUnder(parent role, owner, key string) role {
	switch parent {
	case placedRole:
		switch key {
		case "feature":
			return featureRole
		case "placement":
			return modifierRole
		}
	case poolRole:
		switch key {
		case "elements", "element", "fallback":
			return poolRole
		case "feature":
			return placedRole
		}
	case choiceRole:
		if key == "feature" || key == "data" {
			return placedRole
		}
	case featureRole, configRole:
		switch key {
		case "config":
			return configRole
		case "features":
			if owner == "random_selector" || owner == "weighted_random_selector" {
				return choiceRole
			}
			return placedRole
		case "feature", "default", "feature_true", "feature_false", "vegetation_feature", "cap_feature":
			return placedRole
		}
	case densityRole:
		return densityRole
	case settingsRole:
		switch key {
		case "noise_router", "aquifers", "debug_functions":
			return densityRole
		case "surface_rule", "material_rule":
			return ruleRole
		}
	case ruleRole:
		switch key {
		case "result_state", "ore_block", "raw_ore_block", "filler_block":
			return otherRole
		case "density", "richness", "filler_gap":
			return densityRole
		}
		return ruleRole
	}
	return otherRole
}

// configOf returns the object that held the fields of a feature or a carver before 26.3, or nil.
func configOf(s site) *node {
	if config := s.Get("config"); config.Is(jsontree.Object) && (s.role == featureRole || s.role == carverRole) {
		return config
	}
	return nil
}

// fieldsAt returns the object that holds the fields of s: its config, or else s itself.
func fieldsAt(s site) *node { return cmp.Or(configOf(s), s.node) }
