package upgrade

import (
	"slices"
	"strings"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// This file reads and writes the environment attributes of biomes and dimension types.

// The attributes that more than one conversion names.
const (
	skyColor        = "visual/sky_color"
	fogColor        = "visual/fog_color"
	waterFogColor   = "visual/water_fog_color"
	cloudColor      = "visual/cloud_color"
	cloudHeight     = "visual/cloud_height"
	ambientLight    = "visual/ambient_light_color"
	ambientParticle = "visual/ambient_particles"
	dripParticle    = "visual/default_dripstone_particle"
	ambientSounds   = "audio/ambient_sounds"
	backgroundMusic = "audio/background_music"
	musicVolume     = "audio/music_volume"
	bedRule         = "gameplay/bed_rule"
	strawBedRule    = "gameplay/straw_bed_rule"
	golemsMelt      = "gameplay/snow_golem_melts"
	mobSpawns       = "gameplay/natural_mob_spawns"
	creatureChance  = "gameplay/creature_world_gen_spawn_probability"
)

// attributes is an "attributes" object. Its methods take names without the game's
// namespace, and find a key with or without it.
type attributes struct{ object *node }

// attributesOf returns those of a biome or a dimension type. If it has none, they are
// empty, and become its own by store.
func attributesOf(owner *node) attributes {
	if own := owner.Get("attributes"); own.Is(jsontree.Object) {
		return attributes{own}
	}
	return attributes{object()}
}

func (a attributes) store(owner *node) {
	if len(a.object.Members) > 0 && !has(owner, "attributes") {
		owner.Set("attributes", a.object)
	}
}

func (a attributes) get(name string) *node {
	for _, m := range slices.Backward(a.object.Members) {
		if shorten(m.Key) == name {
			return a.object.Get(m.Key)
		}
	}
	return nil
}

// take removes an attribute, and returns it or nil.
func (a attributes) take(name string) *node {
	value := a.get(name)
	a.object.Members = slices.DeleteFunc(a.object.Members, func(m jsontree.Member) bool { return shorten(m.Key) == name })
	return value
}

// supply adds an attribute, unless a file for several versions has it already.
func (a attributes) supply(name string, value *node) {
	if a.get(name) == nil {
		a.object.Set(resource.Qualify(name), value)
	}
}

func (a attributes) names() (names []string) {
	for _, m := range a.object.Members {
		names = append(names, shorten(m.Key))
	}
	return names
}

func modifiedBy(modifier string, argument *node) *node {
	return object().Set("modifier", text(modifier)).Set("argument", argument)
}

// modifierOf returns "override" for a bare value.
func modifierOf(setting *node) string {
	if has(setting, "modifier") {
		return setting.Get("modifier").Text
	}
	return "override"
}

// operandOf returns an attribute's bare value, or the argument of its modifier.
func operandOf(setting *node) *node {
	if has(setting, "modifier") {
		return setting.Get("argument")
	}
	return setting
}

// applySetting returns the value that a setting gives an attribute which had the value base. It
// returns nil for a modifier that it cannot work out, as those of colours are.
func applySetting(setting, base *node) *node {
	operand := operandOf(setting)
	switch modifier := modifierOf(setting); {
	case setting == nil:
		return base
	case modifier == "override":
		return operand
	case modifier == "append":
		return list(slices.Concat(itemsOf(base), itemsOf(operand))...)
	case base.Is(jsontree.Bool) && operand.Is(jsontree.Bool):
		return applyToFlag(modifier, isBool(base, true), isBool(operand, true))
	case base.Is(jsontree.Number):
		return applyToNumber(modifier, singleOf(base), operand)
	}
	return nil
}

func applyToFlag(modifier string, base, operand bool) *node {
	results := map[string]bool{
		"and": base && operand, "nand": !(base && operand),
		"or": base || operand, "nor": !(base || operand),
		"xor": base != operand, "xnor": base == operand,
	}
	if result, ok := results[modifier]; ok {
		return boolean(result)
	}
	return nil
}

func applyToNumber(modifier string, base float32, operand *node) *node {
	value, alpha := singleOf(operand), float32(1)
	if has(operand, "value") {
		value = singleOf(operand.Get("value"))
	}
	if has(operand, "alpha") {
		alpha = singleOf(operand.Get("alpha"))
	}
	results := map[string]float32{
		"add": base + value, "subtract": base - value, "multiply": base * value,
		"minimum": min(base, value), "maximum": max(base, value),
		"alpha_blend": base + float32(alpha*(value-base)),
	}
	if result, ok := results[modifier]; ok && isOrdinary(float64(result)) { // JSON has no infinity
		return jsontree.NewFloat(float64(result), 32)
	}
	return nil
}

func singleOf(n *node) float32 {
	f, _ := floatOf(n)
	return float32(f)
}

// sameSetting reports whether two settings of an attribute mean the same, however each is spelt.
func sameSetting(name string, a, b *node) bool {
	if a == nil || b == nil || modifierOf(a) != modifierOf(b) {
		return a == b
	}
	if first, ok := colorOf(operandOf(a)); ok && strings.HasSuffix(name, "_color") {
		second, ok := colorOf(operandOf(b))
		return ok && first == second
	}
	return sameOperand(operandOf(a), operandOf(b))
}

// sameOperand passes over the game's namespace, the digits that a float lacks, and flags that are false.
func sameOperand(a, b *node) bool {
	switch {
	case a == nil || b == nil:
		return a == b || isBool(a, false) || isBool(b, false)
	case a.Kind != b.Kind:
		return false
	case a.Kind == jsontree.Number:
		return singleOf(a) == singleOf(b)
	case a.Kind == jsontree.Array:
		return slices.EqualFunc(a.Items, b.Items, sameOperand)
	case a.Kind == jsontree.Object:
		differs := func(m jsontree.Member) bool { return !isRemark(m.Key) && !sameOperand(a.Get(m.Key), b.Get(m.Key)) }
		return !slices.ContainsFunc(slices.Concat(a.Members, b.Members), differs)
	}
	return shorten(resource.Short(a.Text)) == shorten(resource.Short(b.Text))
}

// upgradeAttributes brings the attributes of 1.21.11 and later up to date.
func (u *upgrader) upgradeAttributes(a attributes) {
	for _, particle := range particlesIn(a) {
		u.upgradeParticle(particle)
	}
	rule := operandOf(a.get(bedRule))
	if !rule.Is(jsontree.Object) {
		return
	}
	if u.file.allBefore(v26_3) {
		removeKeys(rule, "destroy_on_use destroy_on_leave")
	}
	if has(rule, "destroy_on_use") {
		rule.Remove("explodes")
	}
	rekey(rule, "explodes", "destroy_on_use")
	if u.era < v26_3 {
		a.supply(strawBedRule, strawBedRuleLike(rule))
	}
}

// strawBedRuleLike derives the rule for straw beds from that for beds, as vanilla's dimensions
// do. Without it, players could sleep where the pack's author ruled that out.
func strawBedRuleLike(bed *node) *node {
	straw := bed.Clone().Set("can_set_spawn", text("never"))
	if !isBool(bed.Get("destroy_on_use"), true) {
		straw.Set("destroy_on_leave", boolean(true))
	}
	return straw
}

// writeBedRules is for every version before 26.3.
func (w *writer) writeBedRules(a attributes) {
	rule := operandOf(a.get(bedRule))
	if !rule.Is(jsontree.Object) {
		rule = bedRuleFor(true)
	}
	if straw := a.take(strawBedRule); straw != nil && !sameSetting(strawBedRule, straw, strawBedRuleLike(rule)) {
		w.leaveOut(straw, v26_3, "the attribute "+strawBedRule, "")
	}
	if onLeave := rule.Remove("destroy_on_leave"); isBool(onLeave, true) {
		w.refuse(onLeave, v26_3, "a bed rule's destroy_on_leave", "")
	}
	rule.Remove("explodes") // which 26.3 ignores
	rekey(rule, "destroy_on_use", "explodes")
}

// writeAmbience refuses the sounds and the particles that the target lacks, and mends the others.
func (w *writer) writeAmbience(a attributes) {
	for _, particle := range particlesIn(a) {
		w.writeParticle(particle)
	}
	if particles := a.get(ambientParticle); modifierOf(particles) == "append" {
		replace(particles, applySetting(particles, nil))
	}
	w.refuseNewerSounds(a.get(ambientSounds))
	w.refuseNewerSounds(a.get(backgroundMusic))
}

func (w *writer) refuseNewerSounds(holder *node) {
	for n := range holder.All() {
		for _, key := range []string{"sound", "loop", "ambient_sound"} {
			sound := nameOf(n.Get(key))
			if since := soundArrival(sound); w.before(since) {
				w.refuse(n.Get(key), since, "the sound "+resource.Qualify(sound),
					`for a resource pack's sound, write {"sound_id": ...}`)
			}
		}
	}
}
