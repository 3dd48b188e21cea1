package upgrade

import (
	"math"
	"strconv"

	"hzsh/worldgen/jsontree"
)

// This file undoes the steps of features that take more than a line.

func (w *writer) undoStateKeys(s site) {
	isOwn := !s.inMod && s.Get("id").Is(jsontree.String) && !has(s.node, "type")
	if s.role != otherRole || !isOwn && !isState(s.node) || has(s.node, "Name") || w.noStates[s.node] {
		return
	}
	rekey(s.node, "id", "Name")
	rekey(s.node, "properties", "Properties")
	if properties := s.Get("Properties"); nameOf(s.Get("Name")) == "creaking_heart" && w.before(v1_21_5) {
		w.restoreHeartState(properties)
	}
	// The game passes over a property that a block lacks. Nor does the upgrade keep it.
	newUpgrader(File{Format: w.Format, Root: object()}, trusting{}).dropUnreadProperties(s)
}

// writeState returns a block state of 26.3, in either of its forms, as the target has it.
// It is for states that stand where no walk comes.
func (w *writer) writeState(n *node) *node {
	n = n.Clone()
	spellOutState(n)
	w.undo(site{node: n})
	return n
}

// restoreHeartState undoes renameHeartState.
func (w *writer) restoreHeartState(properties *node) {
	if !has(properties, "creaking_heart_state") {
		return
	}
	value := nameOf(properties.Remove("creaking_heart_state"))
	if w.before(v1_21_4) {
		properties.Set("creaking", text(map[string]string{"awake": "active", "dormant": "dormant", "uprooted": "disabled"}[value]))
	} else {
		properties.Set("active", text(strconv.FormatBool(value != "uprooted")))
	}
}

// undoValueWrapper is for 1.20 to 1.20.4.
func undoValueWrapper(_ *writer, s site) {
	if !lacksValueWrapper(s) {
		return
	}
	kind := s.Remove("type")
	fields := *s.node
	replace(s.node, object().Set("type", kind).Set("value", &fields))
}

// undoConfig moves the fields of a feature or a carver under "config". Remarks stay beside the type.
func undoConfig(_ *writer, s site) {
	if s.role != featureRole && s.role != carverRole || !has(s.node, "type") || has(s.node, "config") {
		return
	}
	config, outer := object(), object()
	for _, m := range s.Members {
		if m.Key == "type" || isRemark(m.Key) {
			outer.Members = append(outer.Members, m)
		} else {
			config.Members = append(config.Members, m)
		}
	}
	replace(s.node, outer.Set("config", config))
}

func undoFlatCarvers(_ *writer, s site) {
	switch carvers := s.Get("carvers"); {
	case s.role != biomeRole || carvers == nil || hasCarvingSteps(carvers):
	case carvers.Is(jsontree.Array) && len(carvers.Items) == 0:
		s.Set("carvers", object())
	default:
		s.Set("carvers", object().Set("air", carvers))
	}
}

// onlyRule returns the parts of a provider that onlyIf could have made, or nils.
func onlyRule(provider *node) (predicate, then *node) {
	rules := itemsOf(provider.Get("rules"))
	if typeOf(provider) != "rule_based" || len(rules) != 1 || has(provider, "fallback") {
		return nil, nil
	}
	return rules[0].Get("if_true"), rules[0].Get("then")
}

func (w *writer) restoreDirtProvider(s site) {
	dirt := s.Get("below_trunk_provider")
	if !s.isFeature("tree") || dirt == nil || !w.before(v26_1) {
		return
	}
	where, then := onlyRule(dirt)
	if then != nil {
		if !alike(where, not(inTag("cannot_replace_below_tree_trunk"))) {
			w.note(Differs, dirt, "", "before 26.1 a tree puts its dirt in place of grass, mycelium and all that is not #dirt, "+
				"whatever the test of its below_trunk_provider")
		}
		dirt = then
	}
	rekey(s.node, "below_trunk_provider", "dirt_provider")
	s.Set("dirt_provider", dirt).Set("force_dirt", boolean(then == nil))
}

// unguardAlteredGround undoes guardAlteredGround.
func (w *writer) unguardAlteredGround(s site) {
	provider := s.Get("provider")
	if typeOf(s.node) != "alter_ground" || provider == nil {
		return
	}
	where, then := onlyRule(provider)
	if !alike(where, inTag("beneath_tree_podzol_replaceable")) {
		w.note(Differs, provider, "", "before 26.1 alter_ground replaces all of #dirt and nothing else, whatever its provider tests")
	}
	if then != nil {
		s.Set("provider", then)
	}
}

func (w *writer) restoreDiskRules(s site) {
	provider := s.Get("state_provider")
	switch {
	case !s.isFeature("disk") || provider == nil:
	case typeOf(provider) != "rule_based":
		s.Set("state_provider", object().Set("fallback", provider).Set("rules", list()))
	case has(provider, "fallback"):
		provider.Remove("type")
	default:
		w.refuse(provider, v26_1, "a disk's provider without a fallback", "give it one, and move its test to the disk's target")
	}
}

// restoreRotated takes a state, where 26.3 has a provider.
func (w *writer) restoreRotated(s site) {
	if source := s.Get("state"); typeOf(source) == "simple" {
		s.Set("state", source.Get("state"))
	} else {
		w.refuse(s.node, v26_3, "rotated of anything but one state", "")
	}
}

// undoRandomBlock lists the blocks with equal weights, which draws the same.
func (w *writer) undoRandomBlock(s site) {
	if s.role != otherRole || typeOf(s.node) != "random_block" {
		return
	}
	entries := list()
	for _, name := range w.membersOf(s.Get("blocks")) {
		entries.Items = append(entries.Items, weighted(state(name), 1))
	}
	if len(entries.Items) > 0 {
		inheritPlaces(entries, s.Place)
		s.Remove("blocks")
		s.Set("type", id("weighted")).Set("entries", entries)
	}
}

func (w *writer) restoreRandomOffset(s site) {
	if s.role != modifierRole || !isOffset(s.node) {
		return
	}
	if !alike(s.Get("x"), s.Get("z")) {
		w.refuse(s.node, v26_3, "an offset whose x and z differ", "give both the same provider")
	}
	replace(s.Get("type"), id("random_offset"))
	s.Remove("z")
	rekey(s.node, "x", "xz_spread")
	rekey(s.node, "y", "y_spread")
}

// rarityOf returns the chance of the rarity_filter that draws just as a random_chance does, or 0.
func rarityOf(modifier *node) int64 {
	chance, _ := floatOf(modifier.Get("chance"))
	rarity := math.Round(1 / chance)
	if rarity >= 1 && rarity <= math.MaxInt32 && 1/float32(rarity) == float32(chance) {
		return int64(rarity)
	}
	return 0
}

func undoChance(_ *writer, s site) {
	if s.role != modifierRole || typeOf(s.node) != "random_chance" {
		return
	}
	if rarity := rarityOf(s.node); rarity != 0 {
		s.Set("type", id("rarity_filter")).Set("chance", integer(rarity))
		return
	}
	// From a feature's stream, a float is drawn as the same 24 bits that pick from a list with this total.
	const total = 1 << 24
	chance, _ := floatOf(s.Remove("chance"))
	passes := int64(math.Ceil(float64(float32(chance)) * total))
	outcomes := list(weighted(integer(1), passes), weighted(integer(0), total-passes))
	s.Set("type", id("count")).Set("count", typed("weighted_list").Set("distribution", outcomes))
}

// oldMaxCount is the highest count before 26.1.
const oldMaxCount = 256

// undoLargeCount uses the one count that has never had a limit. Neither draws.
func undoLargeCount(_ *writer, s site) {
	if n, ok := constantCount(s.node); ok && s.role == modifierRole && n > oldMaxCount {
		s.Remove("count")
		s.Set("type", id("noise_threshold_count")).Set("noise_level", decimal(0)).
			Set("below_noise", integer(n)).Set("above_noise", integer(n))
	}
}

// undoTrapezoid lists the odds of an int provider's values. One that is too wide for that is left to be refused.
func (w *writer) undoTrapezoid(s site) {
	const widest = 512
	lo, hi, _ := bounds(s.node)
	plateau, _ := intOf(s.Get("plateau"))
	if !isIntTrapezoid(s) || hi-lo > widest {
		return
	}
	if plateau == hi-lo && !alike(s.node, triangle(0)) {
		replace(s.node, uniform(lo, hi))
		return
	}
	// It is the sum of two draws, one up to the slope and one over the rest.
	slope := min((hi-lo-plateau)/2, hi-lo)
	odds := list()
	for n := lo; n <= hi; n++ {
		odds.Items = append(odds.Items, weighted(integer(n), min(n-lo, hi-n, slope, hi-lo-slope)+1))
	}
	w.noteOtherDraws(s.node, v26_1, "the int provider trapezoid", "a weighted_list")
	replace(s.node, typed("weighted_list").Set("distribution", odds))
}

// undoScheduleTick leaves a true one to be refused.
func undoScheduleTick(_ *writer, s site) {
	if s.isFeature("simple_block") && isBool(s.Get("schedule_tick"), false) {
		s.Remove("schedule_tick")
	}
}
