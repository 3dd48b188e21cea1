package upgrade

import (
	"slices"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// reinterpret mends what 26.3 would read, but not as the pack's own version
// did. No shape gives these away, so they go by the file's format.
func (u *upgrader) reinterpret(s site) {
	dropLeftovers(s)
	// These two families reuse the type names of others, such as noise and noise_threshold.
	switch s.role {
	case densityRole:
		u.spellOutBackwardClamp(s)
		return
	case ruleRole:
		u.dropMissingBiomes(s)
		return
	}
	u.renameTags(s)
	u.emptyMissingTags(s)
	u.guardAlteredGround(s)
	u.clampColumnRadius(s)
	u.renamePlacedFeatures(s)
	u.orderSugarCane(s)
	u.noteDifferences(s)
}

// dropLeftovers takes out the old keys that 26.3 ignores, such as those that a pack
// for many versions states beside the new ones, so that nobody is warned of them.
func dropLeftovers(s site) {
	switch {
	case s.role == featureRole:
		s.Remove("config")
		if typeOf(s.node) == "tree" {
			s.Remove("dirt_provider")
			s.Remove("force_dirt")
		}
	case s.role == carverRole:
		s.Remove("config")
		dropOldCarverKeys(s.node)
	case s.role == settingsRole:
		dropOldSettings(s.node)
	case s.role == densityRole:
		dropOldArguments(s)
	case has(s.node, "id"):
		s.Remove("Name")
		s.Remove("Properties")
	case has(s.node, "base_octave"):
		s.Remove("firstOctave")
		s.Remove("amplitudes")
	case s.Get("value").Is(jsontree.Object) && has(s.node, "type") && typeOf(s.node) != "constant":
		s.Remove("value")
	}
}

// spellOutBackwardClamp is for a min above the max, which 26.3 refuses. From memory of the
// game, older versions did not look, and gave the min below it and the max everywhere else.
func (u *upgrader) spellOutBackwardClamp(s site) {
	lo, hasLo := floatOf(s.Get("min"))
	hi, hasHi := floatOf(s.Get("max"))
	if s.isDensity("clamp") && hasLo && hasHi && lo > hi && has(s.node, "input") {
		u.note(Forgiven, s.node, "swap them", "this clamp's min is above its max, so it only ever gives one of the two")
		replace(s.node, ifInRange(s.Get("input"), -maxConstant, lo, s.Get("min"), s.Get("max")))
	}
}

// guardAlteredGround restores the test that the decorator once made itself.
// Without it the provider would overwrite air two blocks up.
func (u *upgrader) guardAlteredGround(s site) {
	provider := s.Get("provider")
	if u.era < v26_1 && typeOf(s.node) == "alter_ground" && provider != nil && typeOf(provider) != "rule_based" {
		s.Set("provider", onlyIf(inTag("beneath_tree_podzol_replaceable"), provider))
	}
}

// The limits of 26.3 that older packs can exceed.
const (
	maxColumnRadius = 16
	maxOffset       = 16
	maxAmplitude    = 1_000_000
	maxCount        = 4096
	maxOctaves      = 32
)

func (u *upgrader) clampColumnRadius(s site) {
	if !s.isFeature("large_dripstone") || !u.declaresBefore(v26_2) {
		return
	}
	radius := s.Get("column_radius")
	lo, hi, ok := bounds(radius)
	if !ok || hi <= maxColumnRadius {
		return
	}
	u.note(Differs, radius, "", "column_radius reaches %d, and is held to %d since 26.2", hi, maxColumnRadius)
	if lo >= maxColumnRadius {
		replace(radius, integer(maxColumnRadius))
		return
	}
	s.Set("column_radius", typed("clamped").Set("source", radius).
		Set("min_inclusive", integer(lo)).Set("max_inclusive", integer(maxColumnRadius)))
}

// renamePlacedFeatures follows the vanilla placed features that s names.
func (u *upgrader) renamePlacedFeatures(s site) {
	owner := typeOf(s.node)
	for _, m := range s.Members {
		switch {
		case s.role == biomeRole && m.Key == "features":
			for _, step := range m.Value.Items {
				u.renamePlaced(step)
				u.dropSimpleSeagrass(step)
			}
		case roleUnder(s.role, owner, m.Key) == placedRole:
			u.renamePlaced(m.Value)
			for _, n := range itemsOf(m.Value) {
				if u.isSimpleSeagrass(n) {
					replace(n, placed(typed("no_op"))) // dropping it would change a selector's odds
				}
			}
		}
	}
}

func (u *upgrader) renamePlaced(holders *node) {
	for _, n := range itemsOf(holders) {
		u.followLeafLitter(placedRegistry, n)
	}
}

// isSimpleSeagrass finds a placed feature that is gone. It placed no block, since
// it used the empty liquid carving mask.
func (u *upgrader) isSimpleSeagrass(n *node) bool {
	return nameOf(n) == simpleSeagrass && u.declaresBefore(v1_21_2) && !u.stack.Has(placedRegistry, resource.Qualify(simpleSeagrass))
}

func (u *upgrader) dropSimpleSeagrass(step *node) {
	if u.isSimpleSeagrass(step) {
		replace(step, list())
	}
	step.Items = slices.DeleteFunc(step.Items, u.isSimpleSeagrass)
}
