package upgrade

import (
	"cmp"
	"math"
	"slices"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// This file converts the mobs of biomes, structures and modifiers, all of which changed in 26.3.

const oldMobKeys = "spawners spawn_costs creature_spawn_probability"

// MobCategories are the game's own, in every version.
var MobCategories = []string{
	"monster", "creature", "ambient", "axolotls", "underground_water_creature", "water_creature", "water_ambient", "misc",
}

const (
	usualCreatureChance = 0.1
	maxCreatureChance   = 0.9999999
)

// addedSpawns returns the spawns that a mod loader's modifier adds.
func addedSpawns(registry string, root *node) []*node {
	if !isModifierRegistry(registry) {
		return nil
	}
	return objectsAmong(itemsOf(root.Get("spawners")))
}

// upgradeMobs makes attributes of a biome's mobs.
func (u *upgrader) upgradeMobs(biome *node, a attributes) {
	chance := biome.Remove("creature_spawn_probability")
	if chance != nil && !u.forgives("creature_spawn_probability", chance, within(0, maxCreatureChance)) {
		a.supply(creatureChance, chance)
	}
	spawners, costs := biome.Remove("spawners"), biome.Remove("spawn_costs")
	if spawners == nil && costs == nil || a.get(mobSpawns) != nil {
		return
	}
	spawners = cmp.Or(spawners, object())
	for _, spawns := range spawners.Children() {
		spawns.Items = slices.DeleteFunc(spawns.Items, u.skipsSpawn)
		for _, spawn := range objectsAmong(spawns.Items) {
			u.joinCounts(spawn)
		}
	}
	// As in vanilla, only a biome with no mobs at all keeps its empty categories, which shut out the dimension's.
	isEmpty := func(m jsontree.Member) bool { return m.Value.Is(jsontree.Array) && len(m.Value.Items) == 0 }
	if others := slices.DeleteFunc(slices.Clone(spawners.Members), isEmpty); len(others) > 0 {
		spawners.Members = others
	}
	mobs := object().Set("spawns_by_category", spawners).Set("spawn_costs", cmp.Or(costs, object()))
	a.supply(mobSpawns, modifiedBy("overlay", mobs))
}

// skipsSpawn reports whether a spawn of a biome must go. Older versions went on without a
// faulty one, where 26.3 refuses the pack.
func (u *upgrader) skipsSpawn(spawn *node) bool {
	mob := typeOf(spawn)
	era, isKnown := EntityTypes.Of(mob)
	least, most, hasCounts := between(spawn, "minCount", "maxCount")
	isValid := hasCounts && 1 <= least && least <= most && within(0, math.MaxInt32)(spawn.Get("weight"))
	switch {
	case !isValid || !isKnown && !isModded(spawn) || u.file.lacks(era.Since):
		u.note(Manual, spawn, "mend it, and upgrade again", "%s goes on without this spawn of %s, so it is left out",
			u.file.version(), spawn.Get("type").Describe())
	case era.Until != 0:
		u.note(Manual, spawn, "choose another",
			"the entity type %s was removed in %s, so its spawn is left out", mob, era.Until.Version())
	default:
		return false
	}
	return true
}

// joinCounts gives a spawn a count in place of its minCount and maxCount.
func (u *upgrader) joinCounts(spawn *node) {
	least, most, ok := between(spawn, "minCount", "maxCount")
	switch {
	case !ok:
	case has(spawn, "count") && !u.file.allBefore(v26_3):
		removeKeys(spawn, "minCount maxCount")
	default:
		rekey(spawn, "minCount", "count")
		spawn.Remove("maxCount")
		if least != most {
			replace(spawn.Get("count"), uniform(least, most))
		}
	}
}

// writeMobs takes a biome's mobs out of its attributes.
func (w *writer) writeMobs(biome *node, a attributes) {
	mobs := operandOf(a.take(mobSpawns))
	spawners := cmp.Or(mobs.Get("spawns_by_category"), object())
	costs := cmp.Or(mobs.Get("spawn_costs"), object())
	for _, spawns := range spawners.Children() {
		for _, spawn := range objectsAmong(spawns.Items) {
			w.writeSpawn(spawn)
		}
	}
	for _, category := range MobCategories {
		if spawners.Is(jsontree.Object) && !has(spawners, category) {
			spawners.Set(category, list()) // as the game's own files do
		}
	}
	for _, m := range costs.Members {
		w.refuseNewerMob(m.Value, m.Key)
	}
	removeKeys(biome, oldMobKeys) // which 26.3 ignores
	biome.Set("spawners", spawners).Set("spawn_costs", costs)

	setting := a.take(creatureChance)
	switch chance := applySetting(setting, decimal(usualCreatureChance)); {
	case setting == nil:
	case !within(0, maxCreatureChance)(chance):
		w.refuse(setting, v26_3, "a "+creatureChance+" that is not from 0 to below 1", "")
	default:
		biome.Set("creature_spawn_probability", chance)
	}
}

func (w *writer) writeSpawn(spawn *node) {
	w.refuseNewerMob(spawn, typeOf(spawn))
	size := spawn.Get("count")
	if size == nil {
		return
	}
	least, most, ok := bounds(size)
	switch {
	case !ok:
		w.refuse(size, v26_3, "a spawn's count of the type "+typeOf(size), "use a number or uniform")
	case least < 1:
		w.refuse(size, v26_3, "a spawn's count that can be below 1", "start it at 1, and lower the weight")
	case least != most && typeOf(size) != "uniform":
		w.note(Differs, size, "", "before 26.3 each size of a group is as likely as the others, so %s becomes %d to %d",
			typeOf(size), least, most)
	}
	rekey(spawn, "count", "minCount")
	spawn.Set("minCount", integer(least)).Set("maxCount", integer(most))
}

func (w *writer) refuseNewerMob(at *node, mob string) {
	if since := mobRelease(mob); w.before(since) {
		w.refuse(at, since, "the mob "+resource.Qualify(mob), "")
	}
}
