package upgrade

import (
	"cmp"

	"hzsh/worldgen/jsontree"
)

// This file undoes biome.go.

func (w *writer) writeBiome(biome *node) {
	a := attributesOf(biome)
	home := w.homes().attributesOf(w.file.ID)
	removeKeys(biome.Get("effects"), oldEffectKeys) // which 26.3 ignores
	w.writeMobs(biome, a)
	if particles := a.get(ambientParticle); modifierOf(particles) == "append" {
		replace(particles, applySetting(particles, operandOf(home.get(ambientParticle))).Clone())
	}
	w.writeBedRules(a)
	if w.before(v1_21_11) {
		w.joinTags(a, home)
		w.restoreEffects(biome.Get("effects"), a, home)
	} else {
		w.writeAmbience(a)
	}
	w.dropNewerAttributes(biome, a, home, func(name string, setting *node, since Format) {
		w.refuse(setting, since, "a biome's attribute "+name, "")
	})
}

// dropNewerAttributes takes out of a biome or a dimension type the attributes that the target lacks.
// It calls lost for each, unless the target implies the same setting.
func (w *writer) dropNewerAttributes(owner *node, a, implied attributes, lost func(name string, setting *node, since Format)) {
	for _, name := range a.names() {
		since := max(AttributeArrival(name), v1_21_11)
		if !w.before(since) {
			continue
		}
		if setting := a.take(name); setting != nil && !sameSetting(name, setting, implied.get(name)) {
			lost(name, setting, since)
		}
	}
	if len(a.names()) == 0 {
		owner.Remove("attributes")
	}
}

// restoreEffects takes attributes back into "effects". Dimensions had no say in those, so
// the biome takes over whatever it had from its own.
func (w *writer) restoreEffects(effects *node, a, home attributes) {
	if !effects.Is(jsontree.Object) {
		return
	}
	for _, key := range keptColors {
		if has(effects, key) {
			effects.Set(key, packedColor(effects.Get(key)))
		}
	}
	if color := effects.Get("dry_foliage_color"); color != nil && w.before(v1_21_5) {
		w.leaveOut(effects.Remove("dry_foliage_color"), v1_21_5, "dry_foliage_color", "")
	}
	for _, effect := range movedEffects {
		value := w.valueIn(a, home, effect.attribute)
		if effect.field != "" {
			value = value.Get(effect.field)
		}
		if value != nil && effect.down != nil {
			value = effect.down(w, value)
		}
		if value != nil {
			effects.Set(effect.key, value)
		}
	}
	for _, effect := range movedEffects {
		a.take(effect.attribute)
	}
	w.refuseNewerSounds(effects)
}

// valueIn returns a copy of the value that an attribute has in a biome, or nil if nothing sets it.
func (w *writer) valueIn(a, home attributes, name string) *node {
	value := defaultOf(name)
	for _, setting := range []*node{home.get(name), a.get(name)} {
		value = applySetting(setting, value)
	}
	if setting := cmp.Or(a.get(name), home.get(name)); value == nil && setting != nil {
		w.refuse(setting, v1_21_11, "the modifier "+modifierOf(setting)+" of "+name, "give the value itself")
	}
	return value.Clone()
}

// defaultOf returns nil for an attribute that is empty by default.
func defaultOf(name string) *node {
	switch name {
	case skyColor, fogColor:
		return text("#000000")
	case waterFogColor:
		return text("#050533")
	case musicVolume:
		return decimal(1)
	}
	return nil
}

func writeColor(_ *writer, color *node) *node { return packedColor(color) }

func (w *writer) writeFog(color *node) *node {
	packed, ok := colorOf(color)
	if !ok || !w.homes().skyOf(w.file.ID).dimsFog {
		return packedColor(color)
	}
	bright := brightenFog(packed)
	if dimFog(bright) != packed&rgbMask {
		w.note(Differs, color, "", "before 1.21.11 the End's sky dims all fog, so this fog is darker")
	}
	return integer(int64(bright))
}

func (w *writer) firstParticle(particles *node) *node {
	entries := objectsAmong(itemsOf(particles))
	if len(entries) == 0 {
		return nil
	}
	if len(entries) > 1 {
		w.leaveOut(entries[1], v1_21_11, "more than one particle in a biome", "put the one that matters most first")
	}
	if particle := entries[0].Get("particle"); particle.Is(jsontree.Object) {
		w.writeParticle(particle)
	}
	rekey(entries[0], "particle", "options")
	return entries[0]
}

func (w *writer) firstAddition(additions *node) *node {
	entries := itemsOf(additions)
	if len(entries) == 0 {
		return nil
	}
	if len(entries) > 1 {
		w.leaveOut(entries[1], v1_21_11, "more than one additions sound in a biome", "put the one that matters most first")
	}
	return entries[0]
}

// writeMusic returns nil where the game played the same by itself.
func (w *writer) writeMusic(music *node) *node {
	sky := w.homes().skyOf(w.file.ID)
	own := attributes{sky.attributes()}.get(backgroundMusic)
	track, creative := music.Get("default"), music.Get("creative")
	if creative != nil && !sameOperand(creative, gameMusic().Get("creative")) {
		w.leaveOut(creative, v1_21_11, "a biome's own creative music", "")
	}
	switch {
	case own != nil && sameOperand(track, own.Get("default")) && sameOperand(creative, own.Get("creative")):
		return nil
	case !track.Is(jsontree.Object) && w.before(v1_21_4):
		w.leaveOut(music, v1_21_4, "a biome's silence, in place of the game's music,", "")
		return nil
	case !track.Is(jsontree.Object):
		return list()
	}
	track.Set("replace_current_music", boolean(isBool(track.Get("replace_current_music"), true)))
	if w.before(v1_21_4) {
		return track
	}
	return list(weighted(track, 1))
}

func (w *writer) writeVolume(volume *node) *node {
	if singleOf(volume) == 1 {
		return nil
	}
	if w.before(v1_21_4) {
		w.leaveOut(volume, v1_21_4, "a biome's music volume", "")
		return nil
	}
	return volume
}
