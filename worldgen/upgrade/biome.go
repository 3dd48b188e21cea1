package upgrade

import (
	"cmp"
	"slices"
	"strings"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// This file makes attributes of a biome's effects, as 1.21.11 did.

const oldEffectKeys = "sky_color fog_color water_fog_color particle ambient_sound mood_sound additions_sound music music_volume"

// keptColors are the colours that stayed in "effects".
var keptColors = []string{"water_color", "grass_color", "foliage_color", "dry_foliage_color"}

var gainedEffects = []gainedKey{{v1_21_4, "music_volume", "1"}, {v1_21_5, "dry_foliage_color", ""}}

// A movedEffect is a key of "effects" that became an attribute, or a field of one.
type movedEffect struct {
	key, attribute string
	field          string // of the attribute; "" for all of it

	valid func(*node) bool // nil if a bad value was always an error

	// up and down convert a value, and are nil where it stays as it is. Down may return nil for no key.
	up   func(*upgrader, *node) *node
	down func(*writer, *node) *node
}

var movedEffects = []movedEffect{
	{key: "sky_color", attribute: skyColor, up: upgradeColor, down: writeColor},
	{key: "fog_color", attribute: fogColor, up: (*upgrader).upgradeFog, down: (*writer).writeFog},
	{key: "water_fog_color", attribute: waterFogColor, up: upgradeColor, down: writeColor},
	{key: "particle", attribute: ambientParticle, valid: isOldParticle, up: listParticle, down: (*writer).firstParticle},
	{key: "ambient_sound", attribute: ambientSounds, field: "loop", valid: isSound},
	{key: "mood_sound", attribute: ambientSounds, field: "mood", valid: hasSound("tick_delay block_search_extent offset")},
	{
		key: "additions_sound", attribute: ambientSounds, field: "additions",
		valid: hasSound("tick_chance"), down: (*writer).firstAddition,
	},
	{key: "music", attribute: backgroundMusic, valid: isOldTrack, up: (*upgrader).upgradeMusic, down: (*writer).writeMusic},
	{key: "music_volume", attribute: musicVolume, up: clampVolume, down: (*writer).writeVolume},
}

func (u *upgrader) upgradeBiome(biome *node) {
	effects := biome.Get("effects")
	u.dropGained(biome, []gainedKey{{since: v1_21_11, key: "attributes"}})
	u.dropGained(effects, gainedEffects)
	u.dropRetired(effects, oldEffectKeys, v1_21_11)
	a := attributesOf(biome)
	if len(keysAmong(effects, oldEffectKeys)) > 0 {
		u.moveEffects(effects, a)
	}
	if u.era < v1_21_11 && !u.file.allFrom(v1_21_11) {
		u.followTags(a)
	}
	u.upgradeMobs(biome, a)
	u.upgradeAttributes(a)
	u.appendParticles(a)
	a.store(biome)
}

func (u *upgrader) moveEffects(effects *node, a attributes) {
	if len(a.names()) == 0 {
		u.era = min(u.era, v1_21_11-1)
	}
	// A biome without sounds was silent. It would now have those of its dimension.
	sounds := object()
	for _, effect := range movedEffects {
		value := effects.Remove(effect.key)
		if value == nil || u.forgives(effect.key, value, effect.valid) {
			continue
		}
		if effect.up != nil {
			value = effect.up(u, value)
		}
		if effect.field != "" {
			sounds.Set(effect.field, value)
		} else {
			a.supply(effect.attribute, value)
		}
	}
	if u.era < v1_21_11 || len(sounds.Members) > 0 {
		a.supply(ambientSounds, sounds)
	}
	u.dropForgiven(effects, "grass_color", isNumber)
	u.dropForgiven(effects, "foliage_color", isNumber)
	for _, key := range keptColors {
		hexColor(effects.Get(key))
	}
	u.dropForgiven(effects, "grass_color_modifier", func(n *node) bool {
		return isOneOf("none", "dark_forest", "swamp")(n) || isString(n) && u.file.Declared.Mod
	})
}

// forgives reports whether the pack's own version did without a value, as those before 1.20.5 did without a bad one.
func (u *upgrader) forgives(key string, value *node, valid func(*node) bool) bool {
	if valid == nil || valid(value) || !u.file.allBefore(v1_20_5) {
		return false
	}
	u.note(Manual, value, "mend it, and upgrade again",
		"%s goes on without this %s, which is not valid, so it is left out", u.file.version(), key)
	return true
}

func (u *upgrader) dropForgiven(n *node, key string, valid func(*node) bool) {
	if has(n, key) && u.forgives(key, n.Get(key), valid) {
		n.Remove(key)
	}
}

func isSound(sound *node) bool {
	name := nameOf(sound)
	_, isSoundscape := Soundscapes.Of(name)
	return isSoundscape || IsOtherSound(name) || resource.HasNamespace(name) || has(sound, "sound_id")
}

// hasSound admits an object with a sound and some numbers, whose keys are separated by spaces.
func hasSound(numbers string) func(*node) bool {
	return func(n *node) bool { return isSound(n.Get("sound")) && hasNumbers(n, numbers) }
}

func hasNumbers(n *node, keys string) bool {
	return !slices.ContainsFunc(strings.Fields(keys), func(key string) bool { return !isNumber(n.Get(key)) })
}

func isOldTrack(track *node) bool {
	return hasSound("min_delay max_delay")(track) && isFlag(track.Get("replace_current_music"))
}

func isOldParticle(particle *node) bool {
	_, isKnown := ParticleTypes.Of(typeOf(particle.Get("options")))
	return (isKnown || isModded(particle.Get("options"))) && hasNumbers(particle, "probability")
}

func upgradeColor(_ *upgrader, color *node) *node { return hexColor(color) }

func (u *upgrader) upgradeFog(color *node) *node {
	if packed, ok := colorOf(color); ok && u.homes().skyOf(u.file.ID).dimsFog {
		replace(color, integer(int64(dimFog(packed))))
	}
	return hexColor(color)
}

func listParticle(_ *upgrader, particle *node) *node {
	rekey(particle, "options", "particle")
	holdToFraction(particle.Get("probability"))
	return list(particle)
}

func clampVolume(_ *upgrader, volume *node) *node {
	holdToFraction(volume)
	return volume
}

// holdToFraction is for a chance or a volume that had no limits, and did no more beyond them.
func holdToFraction(n *node) {
	if f, ok := floatOf(n); ok && !isFraction(n) {
		replace(n, decimal(min(max(f, 0), 1)))
	}
}

// upgradeMusic takes one track, or the weighted list that 1.21.4 brought.
func (u *upgrader) upgradeMusic(music *node) *node {
	if !music.Is(jsontree.Array) {
		return object().Set("default", music)
	}
	if len(music.Items) == 0 {
		return object()
	}
	heaviest := slices.MaxFunc(music.Items, func(a, b *node) int {
		first, _ := intOf(a.Get("weight"))
		second, _ := intOf(b.Get("weight"))
		return cmp.Compare(first, second)
	})
	if len(music.Items) > 1 {
		u.note(Manual, music, "to keep all, make one sound of them in a resource pack",
			"a biome has had one track since 1.21.11, so of these %d the heaviest is kept", len(music.Items))
	}
	if !has(heaviest, "data") {
		return music // for the decoder to refuse
	}
	return object().Set("default", heaviest.Get("data"))
}

// appendParticles writes them as 26.3's own biomes do, unless that would add them to some that they used to replace.
func (u *upgrader) appendParticles(a attributes) {
	particles := a.get(ambientParticle)
	if u.era >= v26_3 || !particles.Is(jsontree.Array) || len(particles.Items) == 0 {
		return
	}
	for _, name := range u.stack.IDs(dimensionTypeRegistry) {
		if file, _ := u.stack.Original(dimensionTypeRegistry, name); attributesOf(file.Root).get(ambientParticle) != nil {
			return
		}
	}
	own := *particles
	replace(particles, modifiedBy("append", &own))
}
