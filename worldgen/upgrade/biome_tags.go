package upgrade

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// This file converts the biome tags that became attributes in 1.21.11.

const biomeTagRegistry = tagRegistryPrefix + biomeRegistry

// An attributeTag is one of those tags.
type attributeTag struct {
	name      string
	attribute string
	setting   *node  // that its members have now
	members   string // in vanilla, with the tags that it held, between spaces
}

const underwaterTag = "plays_underwater_music"

var attributeTags = []attributeTag{
	{"snow_golem_melts", golemsMelt, boolean(true),
		"badlands desert eroded_badlands savanna savanna_plateau windswept_savanna wooded_badlands " + netherBiomes},
	{"increased_fire_burnout", "gameplay/increased_fire_burnout", boolean(true),
		"bamboo_jungle frozen_peaks jagged_peaks jungle mangrove_swamp mushroom_fields snowy_slopes swamp"},
	{"without_patrol_spawns", "gameplay/can_pillager_patrol_spawn", boolean(false), "mushroom_fields"},
	{"has_closer_water_fog", "visual/water_fog_end_distance", modifiedBy("multiply", decimal(0.85)), "mangrove_swamp swamp"},
	// Its setting is only the field "underwater" of the attribute.
	{underwaterTag, backgroundMusic, track("music.under_water", usualMusicDelay), `#is_ocean #is_river river frozen_river
		ocean cold_ocean frozen_ocean lukewarm_ocean warm_ocean
		deep_ocean deep_cold_ocean deep_frozen_ocean deep_lukewarm_ocean`},
}

func attributeTagNamed(name string) (attributeTag, bool) {
	i := slices.IndexFunc(attributeTags, func(t attributeTag) bool { return t.name == name })
	if i < 0 {
		return attributeTag{}, false
	}
	return attributeTags[i], true
}

// wasMember reports whether vanilla's own file for the tag led to a biome.
func (t attributeTag) wasMember(biome string, h homes) bool {
	for member := range strings.FieldsSeq(t.members) {
		if tag, isTag := strings.CutPrefix(member, "#"); member == shorten(biome) || isTag && h.isTagged(biome, tag) {
			return true
		}
	}
	return false
}

// isIn reports whether the loaded packs, over the game of their time, have a biome in a tag.
func (u *upgrader) isIn(t attributeTag, biome string) bool {
	h := u.homes()
	isReplaced := u.stack.Replaces(biomeRegistry, resource.Qualify(t.name))
	return h.isTagged(biome, t.name) || !isReplaced && t.wasMember(biome, h)
}

// biomesIn returns the ids for which isIn holds.
func (u *upgrader) biomesIn(t attributeTag) (ids []*node) {
	candidates := u.stack.IDs(biomeRegistry)
	for member := range strings.FieldsSeq(t.members) {
		if !strings.HasPrefix(member, "#") {
			candidates = append(candidates, resource.Qualify(member)) // since there may be no game data
		}
	}
	for _, biome := range resource.Distinct(candidates) {
		if u.isIn(t, biome) {
			ids = append(ids, text(biome))
		}
	}
	return ids
}

// followTags gives a biome the attributes of the tags that it is in.
func (u *upgrader) followTags(a attributes) {
	for _, t := range attributeTags {
		if !u.isIn(t, u.file.ID) {
			continue
		}
		if t.name != underwaterTag {
			a.supply(t.attribute, t.setting.Clone())
			continue
		}
		a.supply(backgroundMusic, gameMusic()) // since the attribute takes the place of the dimension's as a whole
		if music := operandOf(a.get(backgroundMusic)); music.Is(jsontree.Object) && !has(music, "underwater") {
			music.Set("underwater", t.setting.Clone())
		}
	}
}

// TagNotes returns what [Apply] cannot say of a tag file, because tags are expanded from its
// results: that a tag which became an attribute names biomes whose files the pack cannot give it to.
func TagNotes(file File, stack Stack) []Note {
	t, wasRetired := attributeTagNamed(shorten(file.ID))
	if !wasRetired || file.Registry != biomeTagRegistry || file.Vanilla || file.lowest() >= v1_21_11 {
		return nil
	}
	u := newUpgrader(file, stack)
	h := u.homes()
	fix := "override them, and set " + t.attribute + " in each"
	for _, entry := range itemsOf(file.Root.Get("values")) {
		biomes := []string{resource.Qualify(nameOf(valueOf(entry)))}
		if tag := tagOf(valueOf(entry)); tag != "" {
			biomes = h.members(tag)
		}
		biomes = slices.DeleteFunc(slices.Clone(biomes), func(biome string) bool {
			own, isDefined := stack.Original(biomeRegistry, biome)
			return isDefined && own.Layer == file.Layer || t.wasMember(biome, h)
		})
		if len(biomes) > 0 {
			u.note(Manual, entry, fix, "#%s became an attribute in 1.21.11, and the pack has no file for %s to put it in",
				t.name, someOf(biomes))
		}
	}
	if flag := file.Root.Get("replace"); isBool(flag, true) {
		u.note(Manual, flag, "override those that should not have it, and take "+t.attribute+" out",
			"#%s became an attribute in 1.21.11, so replacing it no longer takes it from vanilla's biomes", t.name)
	}
	return u.notes
}

func someOf(ids []string) string {
	const most = 5
	if len(ids) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(ids[:most], ", "), len(ids)-most)
	}
	return strings.Join(ids, ", ")
}

// joinTags puts a biome in the tags that stand for its attributes, and takes those out.
func (w *writer) joinTags(a, home attributes) {
	for _, t := range attributeTags {
		belongs := w.belongsIn(t, a, home)
		switch wasMember := t.wasMember(w.file.ID, w.homes()); {
		case belongs && !wasMember:
			values := object().Set("values", list(id(w.file.ID)))
			w.needed = append(w.needed, Resource{biomeTagRegistry, resource.Qualify(t.name), values})
		case wasMember && !belongs:
			w.note(Differs, w.file.Root, "",
				"before 1.21.11 the game has this biome in #%s, whatever its %s", t.name, t.attribute)
		}
	}
}

func (w *writer) belongsIn(t attributeTag, a, home attributes) bool {
	setting := cmp.Or(a.get(t.attribute), home.get(t.attribute))
	switch {
	case t.name == underwaterTag:
		music := operandOf(setting).Get("underwater")
		if music != nil && !sameOperand(music, t.setting) {
			w.leaveOut(music, v1_21_11, "a biome's own underwater music", "")
			return false
		}
		return music != nil
	case isFlag(t.setting):
		isSet := isBool(t.setting, true)
		return isBool(applySetting(a.take(t.attribute), applySetting(home.get(t.attribute), boolean(!isSet))), isSet)
	case sameSetting(t.attribute, setting, t.setting):
		a.take(t.attribute)
		return true
	}
	return false
}
