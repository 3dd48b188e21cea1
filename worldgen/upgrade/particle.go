package upgrade

import (
	"slices"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// This file converts the options of particles. No file of the game's has any, so all
// of it is a model's memory of the game, and a particle with options gets a note.

const blockParticles = "block block_crumble block_marker dust_pillar falling_dust"

// renamedOptions gives the keys that changed their names in 1.20.5.
var renamedOptions = []struct{ types, old, new string }{
	{blockParticles, "value", "block_state"},
	{"item", "value", "item"},
	{"dust_color_transition", "fromColor", "from_color"},
	{"dust_color_transition", "toColor", "to_color"},
}

// coloredSince gives the particles that came to need a colour.
var coloredSince = map[string]Format{"entity_effect": v1_20_5, "flash": v1_21_9}

const checkOptions = "look at the particle in the game"

// particlesIn returns the particles that attributes hold.
func particlesIn(a attributes) []*node {
	particles := []*node{operandOf(a.get(dripParticle))}
	for _, entry := range itemsOf(operandOf(a.get(ambientParticle))) {
		particles = append(particles, entry.Get("particle"))
	}
	return objectsAmong(particles)
}

func hasOptions(particle *node) bool {
	return slices.ContainsFunc(particle.Members, func(m jsontree.Member) bool { return m.Key != "type" && !isRemark(m.Key) })
}

func (u *upgrader) upgradeParticle(particle *node) {
	kind := typeOf(particle)
	if u.era >= v26_3 || isModded(particle) {
		return
	}
	if hasOptions(particle) {
		u.note(Manual, particle, checkOptions,
			"the particle %s has options, whose form may have changed in ways that hzsh does not know", kind)
	}
	for _, option := range renamedOptions {
		if hasWord(option.types, kind) && !has(particle, option.new) {
			rekey(particle, option.old, option.new)
		}
	}
	if block := particle.Get("block_state"); hasWord(blockParticles, kind) && block != nil {
		if has(block, "Name") {
			u.renameStateKeys(site{node: block})
		}
		renameBlock(valueOf(block))
	}
	if since := coloredSince[kind]; since != 0 && !has(particle, "color") {
		u.note(Manual, particle, "choose its colour",
			"the particle %s has needed a color since %s, and is now white", kind, since.Version())
		particle.Set("color", integer(-1))
	}
	if era, _ := ParticleTypes.Of(kind); era.Until != 0 {
		u.note(Unwritable, particle, "choose another", "the particle %s was removed in %s", kind, era.Until.Version())
	}
}

func (w *writer) writeParticle(particle *node) {
	kind := typeOf(particle)
	if era, _ := ParticleTypes.Of(kind); w.before(era.Since) {
		w.refuse(particle, era.Since, "the particle "+resource.Qualify(kind), "choose another")
		return
	}
	if isModded(particle) || !hasOptions(particle) {
		return
	}
	w.note(Manual, particle, checkOptions,
		"the particle %s has options, whose form in %s may differ in ways that hzsh does not know", kind, w.Format.Version())
	if block := particle.Get("block_state"); hasWord(blockParticles, kind) && block != nil {
		w.writeParticleBlock(block)
	}
	if item := particle.Get("item"); kind == "item" && isString(item) && w.before(v1_20_5) {
		particle.Set("item", object().Set("id", item).Set("Count", integer(1)))
	}
	if w.before(coloredSince[kind]) {
		particle.Remove("color")
	}
	wantsShares := hasWord("dust dust_color_transition", kind) && w.before(v1_21_2)
	for _, key := range []string{"color", "from_color", "to_color"} {
		if color := particle.Get(key); wantsShares && color.Is(jsontree.Number) {
			replace(color, colorShares(color))
		}
	}
	for _, option := range renamedOptions {
		if hasWord(option.types, kind) && w.before(v1_20_5) {
			rekey(particle, option.new, option.old)
		}
	}
}

func (w *writer) writeParticleBlock(block *node) {
	spellOutState(block)
	if name := block.Get("id"); name != nil {
		w.writeBlockName(name)
		rekey(block, "id", "Name")
		rekey(block, "properties", "Properties")
	}
}

// writeBlockName is for a block, or its item, that stands where no walk comes.
func (w *writer) writeBlockName(name *node) {
	since := releaseOf(blockRegistry, nameOf(name))
	if !w.before(since) {
		return
	}
	if old := oldName(renamedBlocks, nameOf(name)); old != "" {
		replace(name, id(old))
		return
	}
	w.refuse(name, since, "the block "+resource.Qualify(name.Text), "")
}
