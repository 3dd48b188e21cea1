package upgrade

import (
	"hzsh/worldgen/jsontree"
)

// This file makes attributes of a dimension type's rules and sky, as 1.21.11 did.

const oldTypeKeys = "ultrawarm natural piglin_safe bed_works respawn_anchor_works has_raids fixed_time effects cloud_height"

// A typeRule is a required boolean of a dimension type that became a boolean attribute.
type typeRule struct {
	key, attribute string
	byDefault      bool // the attribute's
	isOpposite     bool
}

// typeRules has ultrawarm twice. Going back, the first counts.
var typeRules = []typeRule{
	{key: "ultrawarm", attribute: "gameplay/water_evaporates"},
	{key: "ultrawarm", attribute: "gameplay/fast_lava"},
	{key: "natural", attribute: "gameplay/nether_portal_spawns_piglin"},
	{key: "piglin_safe", attribute: "gameplay/piglins_zombify", byDefault: true, isOpposite: true},
	{key: "respawn_anchor_works", attribute: "gameplay/respawn_anchor_works"},
	{key: "has_raids", attribute: "gameplay/can_start_raid", byDefault: true},
}

var gainedTypeKeys = []gainedKey{
	{v1_21_6, "cloud_height", ""},
	{v1_21_11, "attributes", ""}, {v1_21_11, "timelines", ""}, {v1_21_11, "has_fixed_time", "false"},
	{v1_21_11, "skybox", "overworld"}, {v1_21_11, "cardinal_light", "default"},
	{v26_1, "default_clock", ""},
}

// The game drew clouds a little above their cloud_height. The attribute has that in it.
const (
	usualCloudHeight = 192
	cloudLift        = 0.33
	usualCloudColor  = "#ccffffff"
)

func bedRuleFor(works bool) *node {
	if !works {
		return object().Set("can_sleep", text("never")).Set("can_set_spawn", text("never")).Set("explodes", boolean(true))
	}
	message := object().Set("translate", text("block.minecraft.bed.no_sleep"))
	return object().Set("can_sleep", text("when_dark")).Set("can_set_spawn", text("always")).Set("error_message", message)
}

func dripParticleFor(ultrawarm bool) *node {
	if ultrawarm {
		return typed("dripping_dripstone_lava")
	}
	return typed("dripping_dripstone_water")
}

func (u *upgrader) upgradeDimensionType(n *node) {
	u.dropGained(n, gainedTypeKeys)
	u.dropRetired(n, oldTypeKeys, v1_21_11)
	a := attributesOf(n)
	if len(keysAmong(n, oldTypeKeys)) > 0 {
		moveRules(n, a)
		if !has(n, "attributes") { // or else it is for several versions, and states its sky for the later ones
			u.era = min(u.era, v1_21_11-1)
			u.moveSky(n, a)
		}
		removeKeys(n, oldTypeKeys)
	}
	if u.file.allBefore(v26_1) {
		n.Set("has_ender_dragon_fight", boolean(hadDragonFight(u.file.Registry, u.file.ID)))
	}
	if s := skyOf(n); u.era < v26_1 {
		a.supply(ambientLight, text(s.ambientLight))
		if s.clock != "" {
			supplyKey(n, "default_clock", id(s.clock))
		}
	}
	u.upgradeAttributes(a)
	a.store(n)
}

func supplyKey(n *node, key string, value *node) {
	if !has(n, key) {
		n.Set(key, value)
	}
}

func moveRules(n *node, a attributes) {
	for _, rule := range typeRules {
		if value := isBool(n.Get(rule.key), !rule.isOpposite); has(n, rule.key) && value != rule.byDefault {
			a.supply(rule.attribute, boolean(value))
		}
	}
	if isBool(n.Get("ultrawarm"), true) {
		a.supply(dripParticle, dripParticleFor(true))
	}
	if has(n, "bed_works") {
		a.supply(bedRule, bedRuleFor(isBool(n.Get("bed_works"), true)))
	}
}

func (u *upgrader) moveSky(n *node, a attributes) {
	s, isKnown := skyNamed(nameOf(n.Get("effects")))
	if effects := n.Get("effects"); isString(effects) && !isKnown {
		u.note(Manual, effects, "set skybox and the visual attributes",
			"the game has no effects %s, so the dimension gets the overworld's sky, as it did unless a mod drew it",
			effects.Describe())
	}
	own := s.attributes()
	if u.file.Registry == dimensionTypeRegistry && shorten(u.file.ID) == s.name {
		own = s.vanillaAttributes()
	}
	for _, m := range own.Members {
		a.supply(m.Key, m.Value)
	}
	height, hasClouds := intOf(n.Get("cloud_height"))
	if !hasClouds && s.hasClouds && u.file.lowest() < v1_21_6 {
		height, hasClouds = usualCloudHeight, true
	}
	if hasClouds {
		a.supply(cloudHeight, jsontree.NewFloat(float64(height)+cloudLift, 32))
		a.supply(cloudColor, text(usualCloudColor))
	}
	if s.skybox != overworldSky.skybox {
		supplyKey(n, "skybox", text(s.skybox))
	}
	if s.cardinalLight != overworldSky.cardinalLight {
		supplyKey(n, "cardinal_light", text(s.cardinalLight))
	}
	supplyKey(n, "timelines", tagID(s.timelines))
	u.moveFixedTime(n, s)
}

func (u *upgrader) moveFixedTime(n *node, s sky) {
	fixed := n.Get("fixed_time")
	time, isFixed := floatOf(fixed)
	if !isFixed {
		return
	}
	supplyKey(n, "has_fixed_time", boolean(true))
	if s.fixedTime == 0 || time != float64(s.fixedTime) {
		u.note(Manual, fixed, "remove timelines, and set visual/sun_angle, the light and the colours of that hour",
			"since 1.21.11 no field holds a fixed time, so the sky and its light follow #%s and not the time %s",
			s.timelines, fixed.Text)
	}
}
