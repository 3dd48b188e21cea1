package upgrade

import (
	"slices"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// This file turns a material rule into a surface rule, and the router's three functions for ore veins.

// A ruleWriter writes the material rule of one noise settings.
type ruleWriter struct {
	*terrainWriter
	seaLevel int64

	root         *node
	states       []*node // that the rules so far can give
	readsSurface bool
	veins        []formerVein
}

func (t *terrainWriter) writeRules(settings *node) *ruleWriter {
	w := &ruleWriter{terrainWriter: t}
	w.seaLevel, _ = intOf(settings.Get("sea_level"))
	w.root = w.rule(settings.Get("material_rule"), false)
	if w.root == nil {
		w.root = typed("sequence").Set("sequence", list())
	}
	return w
}

// rule returns a new tree, or nil for a rule that the target can do without.
func (w *ruleWriter) rule(n *node, isConditional bool) *node {
	if n == nil || !w.enter() {
		return nil
	}
	defer w.leave()
	if n.Is(jsontree.String) {
		return w.rule(w.contentOf(materialRuleRegistry, n), isConditional)
	}
	switch typeOf(n) {
	case "ore_vein":
		w.addVein(n, isConditional)
		return nil
	case "sequence":
		return w.sequence(n, isConditional)
	case "condition":
		condition, always := w.condition(n.Get("if_true"))
		if condition == nil && !always {
			return nil
		}
		then := w.rule(n.Get("then_run"), isConditional || !always)
		if then == nil || always {
			return then
		}
		return cloneWithout(n, "if_true", "then_run").Set("if_true", condition).Set("then_run", then)
	}
	written := n.Clone()
	if result := written.Get("result_state"); result != nil {
		spellOutState(result)
		w.states = append(w.states, result)
	}
	return written
}

func (w *ruleWriter) sequence(n *node, isConditional bool) *node {
	stated := itemsOf(n.Get("sequence"))
	var rules []*node
	for _, item := range stated {
		if rule := w.rule(item, isConditional); rule != nil {
			rules = append(rules, rule)
		}
	}
	if len(rules) == 1 && len(stated) > 1 {
		return rules[0]
	}
	return cloneWithout(n, "sequence").Set("sequence", list(rules...))
}

func cloneWithout(n *node, keys ...string) *node {
	rest := *n
	rest.Members = slices.DeleteFunc(slices.Clone(n.Members), func(m jsontree.Member) bool { return slices.Contains(keys, m.Key) })
	return rest.Clone()
}

// condition returns a new tree. For a condition that is decided in the target, it returns nil and the answer.
func (w *ruleWriter) condition(n *node) (written *node, holds bool) {
	if n == nil || !w.enter() {
		return nil, false
	}
	defer w.leave()
	if n.Is(jsontree.String) {
		return w.condition(w.contentOf(materialConditionRegistry, n))
	}
	if typeOf(n) == "not" {
		inverse, holds := w.condition(n.Get("invert"))
		if inverse == nil {
			return nil, !holds
		}
		return cloneWithout(n, "invert").Set("invert", inverse), false
	}
	written = n.Clone()
	switch typeOf(n) {
	case "biome":
		return w.biomeCondition(written), false
	case "above_preliminary_surface":
		w.readsSurface = true
	case "noise_threshold":
		if w.before(v26_2) && isBool(written.Remove("is_3d"), true) {
			w.refused(n, v26_2, "a noise_threshold with is_3d", "leave is_3d out, so that the noise is read at y = 0")
		}
	}
	for _, anchor := range written.Children() {
		if offset, ok := intOf(anchor.Get("relative_to_sea_level")); ok {
			replace(anchor, object().Set("absolute", integer(w.seaLevel+offset)))
		}
	}
	return written, false
}

// biomeCondition leaves out the biomes that the target lacks, where the condition could never hold. It
// returns nil if that leaves none.
func (w *ruleWriter) biomeCondition(condition *node) *node {
	stated := condition.Get("biome_is")
	biomes := itemsOf(stated)
	if tag := tagOf(stated); tag != "" {
		if !w.before(v26_2) && !w.lacksID(biomeTagRegistry, tag) {
			return condition
		}
		members, err := w.Library.Tag(biomeRegistry, resource.Qualify(tag))
		if err != nil {
			w.cannot(stated, "write a list of biomes", "this tag must be written out for %s: %v", w.Format.Version(), err)
		}
		biomes = nil
		for _, member := range members {
			biomes = append(biomes, id(member))
		}
	}
	kept := slices.DeleteFunc(slices.Clone(biomes), func(biome *node) bool {
		return w.lacksID(biomeRegistry, biome.Text) && !w.Library.Defines(biomeRegistry, resource.Qualify(biome.Text))
	})
	switch {
	case len(kept) == 0:
		return nil
	case !w.before(v26_2) && stated.Is(jsontree.String) && tagOf(stated) == "":
		return condition
	}
	return condition.Set("biome_is", list(kept...))
}

// A formerVein is an ore_vein rule that older versions have in their code.
type formerVein struct {
	vein
	toggle, ridged, gap *node
	top                 float64 // the first y above it
}

func (w *ruleWriter) addVein(rule *node, isConditional bool) {
	found, ok := w.recogniseVein(rule)
	clashes := func(other formerVein) bool {
		return other.vein == found.vein || !w.same(other.toggle, found.toggle) || !w.same(other.gap, found.gap)
	}
	if !ok || isConditional || slices.ContainsFunc(w.veins, clashes) {
		w.refused(rule, v26_3, "an ore_vein of one's own",
			"use an ore feature; older versions have only the game's copper and iron veins, outside any condition")
		return
	}
	if len(w.states) > 0 {
		w.note(Differs, rule, "",
			"before 26.3 ore veins come first, so they win over the rules that stand before them here, such as bedrock")
	}
	w.veins = append(w.veins, found)
}

// recogniseVein knows the rule that the upgrade writes, and that of 26.3's own files, whatever their noises.
func (w *ruleWriter) recogniseVein(rule *node) (found formerVein, ok bool) {
	gives := func(key, block string) bool { return nameOf(fieldOr(rule.Get(key), "id", rule.Get(key))) == block }
	i := slices.IndexFunc(veins, func(v vein) bool {
		return gives("ore_block", v.ore) && gives("raw_ore_block", v.raw) && gives("filler_block", v.filler)
	})
	if i < 0 || !sameValue(rule.Get("raw_ore_chance"), decimal(rawOreChance)) || !has(rule, "filler_gap") {
		return found, false
	}
	v := veins[i]
	found = formerVein{vein: v, gap: w.match(veinGap(hole("gap")), rule.Get("filler_gap"))["gap"]}
	if found.gap == nil {
		found.gap = veinGap(rule.Get("filler_gap"))
	}
	functionsOf := func(rule *node) *node { return list(rule.Get("density"), rule.Get("richness")) }

	router := object().Set("vein_toggle", hole("toggle")).Set("vein_ridged", hole("ridged")).Set("vein_gap", hole("gap"))
	if holes := w.match(functionsOf(v.rule(router)), functionsOf(rule)); holes != nil {
		found.toggle = holes["toggle"]
		found.ridged = holes["ridged"]
		found.top = v.highest + 1
		return found, true
	}
	if holes := w.match(v.todaysFunctions(), functionsOf(rule)); holes != nil {
		found.toggle = holes["toggle"]
		found.ridged = negated(holes["mask"])
		found.top = v.highest
		return found, true
	}
	return found, false
}

// todaysFunctions returns a pattern for the density and the richness that 26.3 gives the vein.
func (v vein) todaysFunctions() *node {
	density := ifInRange(v.margin(hole("toggle")), 0, maxConstant, decimal(veinDensity), decimal(-1))
	density = ifInRange(hole("mask"), 0, maxConstant, density, decimal(-1))
	density = ifInRange(blockY(), v.lowest, v.highest, density, decimal(-1))
	return list(density, binary("add", binary("mul", veinStrength(hole("toggle")), decimal(1)), decimal(-0.3)))
}

// routeVeins gives an old router its three functions for veins, and reports whether there are any veins.
func (w *ruleWriter) routeVeins(router *node) bool {
	if len(w.veins) == 0 {
		router.Set("vein_toggle", decimal(0)).Set("vein_ridged", decimal(0)).Set("vein_gap", decimal(0))
		return false
	}
	first := w.veins[0]
	ridged := first.ridged
	isSpecial := func(v formerVein) bool { return v.top != v.highest+1 || !w.same(v.ridged, first.ridged) }
	if len(w.veins) < len(veins) || slices.ContainsFunc(w.veins, isSpecial) {
		// The veins lie at different heights, and there is none where this is 0 or more.
		ridged = decimal(1)
		for _, v := range w.veins {
			ridged = ifInRange(blockY(), v.lowest, v.top, v.ridged, ridged)
		}
	}
	router.Set("vein_toggle", first.toggle).Set("vein_ridged", ridged).Set("vein_gap", first.gap)
	return true
}
