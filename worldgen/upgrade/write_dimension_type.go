package upgrade

import (
	"cmp"
	"math"
	"slices"

	"hzsh/worldgen/resource"
)

// This file undoes dimension_type.go. An attribute that the target lacks is an error there, so it
// is left out. That gets a note, unless the target does the same by itself.

func (w *writer) writeDimensionType(n *node) {
	removeKeys(n, oldTypeKeys) // which 26.3 ignores
	a, s := attributesOf(n), skyOf(n)
	for _, name := range []string{mobSpawns, creatureChance} {
		if setting := a.take(name); setting != nil {
			w.refuse(setting, v26_3, "a dimension type's attribute "+name, "give it to the biomes")
		}
	}
	w.writeBedRules(a)
	if blocks := n.Get("infiniburn"); blocks != nil && tagOf(blocks) == "" && w.before(v26_2) {
		replace(blocks, text("#"+w.tagFor(blocks)))
	}
	if w.before(v26_1) {
		w.dropDragonFight(n)
		w.dropClock(n)
	}
	implied := attributes{s.attributes().Set(ambientLight, text(s.ambientLight))}
	if w.before(v1_21_11) {
		implied = attributes{s.vanillaAttributes().Set(ambientLight, text(s.ambientLight))}
		w.restoreRules(n, a)
		w.restoreSky(n, s)
		w.restoreClouds(n, a, s)
	} else {
		w.writeAmbience(a)
	}
	w.dropNewerAttributes(n, a, implied, func(name string, setting *node, since Format) {
		w.leaveOut(setting, since, "a dimension type's attribute "+name, fixForInherited(name))
	})
}

func fixForInherited(name string) string {
	isEffect := slices.ContainsFunc(movedEffects, func(e movedEffect) bool { return e.attribute == name })
	if isEffect || slices.ContainsFunc(attributeTags, func(t attributeTag) bool { return t.attribute == name }) {
		return "the pack's own biomes in this dimension take it over; override any others that need it"
	}
	return ""
}

func (w *writer) dropDragonFight(n *node) {
	switch fight, had := n.Remove("has_ender_dragon_fight"), hadDragonFight(w.file.Registry, w.file.ID); {
	case isBool(fight, true) && !had:
		w.refuse(fight, v26_1, "a dragon fight outside the dimension type minecraft:the_end", "")
	case isBool(fight, false) && had:
		w.refuse(fight, v26_1, "the dimension type minecraft:the_end without its dragon fight",
			"give the End a type with another id")
	}
}

// dropClock says nothing of the game's clocks, which were one and the same.
func (w *writer) dropClock(n *node) {
	if clock := n.Remove("default_clock"); resource.HasNamespace(nameOf(clock)) {
		w.leaveOut(clock, v26_1, "default_clock", "")
	}
}

func (w *writer) restoreRules(n *node, a attributes) {
	for _, rule := range typeRules {
		setting := a.take(rule.attribute)
		value := isBool(applySetting(setting, boolean(rule.byDefault)), !rule.isOpposite)
		if isBool(n.Get(rule.key), !value) {
			w.note(Manual, cmp.Or(setting, n), "", "before 1.21.11 %s is one with %s, so it is %t too",
				rule.attribute, typeRules[0].attribute, !value)
		}
		supplyKey(n, rule.key, boolean(value))
	}
	if sameSetting(dripParticle, a.get(dripParticle), dripParticleFor(isBool(n.Get("ultrawarm"), true))) {
		a.take(dripParticle)
	}
	rule := operandOf(a.take(bedRule))
	works := !isBool(rule.Get("explodes"), true)
	n.Set("bed_works", boolean(works))
	differs := func(key string) bool { return !sameOperand(rule.Get(key), bedRuleFor(works).Get(key)) }
	if rule != nil && (differs("can_sleep") || differs("can_set_spawn")) {
		w.note(Manual, rule, "",
			"before 1.21.11 beds either work as in the overworld or explode, so this rule becomes bed_works %t", works)
	}
}

func (w *writer) restoreSky(n *node, s sky) {
	n.Remove("skybox")
	n.Set("effects", id(s.name))
	light := cmp.Or(n.Remove("cardinal_light"), text(overworldSky.cardinalLight))
	if light.Text != s.cardinalLight {
		w.note(Manual, light, "", "before 1.21.11 the skybox %s comes with the cardinal_light %s, and the fog of %s",
			s.skybox, s.cardinalLight, s.name)
	}
	timelines := n.Remove("timelines")
	if tagOf(timelines) != s.timelines {
		w.note(Manual, cmp.Or(timelines, n), "",
			"timelines are new in 1.21.11, so the dimension changes with time as under #%s", s.timelines)
	}
	if fixed := n.Remove("has_fixed_time"); isBool(fixed, true) {
		const noon = 6000
		n.Set("fixed_time", integer(cmp.Or(s.fixedTime, noon)))
		if s.fixedTime == 0 {
			w.note(Manual, fixed, "", "before 1.21.11 a fixed time needs its hour, so it is always noon")
		}
	}
}

func (w *writer) restoreClouds(n *node, a attributes, s sky) {
	height := applySetting(a.take(cloudHeight), decimal(usualCloudHeight+cloudLift))
	level := int64(min(max(math.Round(float64(singleOf(height))-cloudLift), -2032), 2031))
	color, _ := colorOf(operandOf(a.get(cloudColor)))
	hasClouds := color>>24 != 0
	if !hasClouds || sameSetting(cloudColor, a.get(cloudColor), text(usualCloudColor)) {
		a.take(cloudColor)
	}
	switch {
	case !w.before(v1_21_6) && hasClouds:
		n.Set("cloud_height", integer(level))
	case !w.before(v1_21_6):
	case hasClouds != s.hasClouds || hasClouds && level != usualCloudHeight:
		w.note(Manual, n, "",
			"before 1.21.6 the overworld's sky has clouds at %d and no other has any, so these are the clouds of %s",
			usualCloudHeight, s.name)
	}
}
