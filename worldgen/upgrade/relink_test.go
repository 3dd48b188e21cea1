package upgrade

import "testing"

func placedOf(feature, modifiers string) string {
	return `{feature: "` + feature + `", placement: [` + modifiers + `]}`
}

const biomeFilter = `{type: biome}`

func vanillaPlaced(t *testing.T, feature, modifiers string) File {
	file := fileOf(t, placedRegistry, "user", Current, placedOf(feature, modifiers))
	file.Vanilla = true
	return file
}

func TestReferenceToVanillaPatch(t *testing.T) {
	tests := []struct {
		format        Format
		feature, want string
	}{
		{94, "patch_sunflower", placedOf("sunflower", biomeFilter+", "+spreadOf(96, 7, 3)+", "+inAir)},
		{94, "patch_grass_meadow", placedOf("grass", biomeFilter+", "+spreadOf(16, 7, 3)+", "+inAir)},
		{94, "single_piece_of_grass", placedOf("grass", biomeFilter)},
		{94, "flower_plain", placedOf("flower_plain", biomeFilter+", "+spreadOf(64, 6, 2)+", "+inAir)},
		{101, "flower_plain", placedOf("flower_plain", biomeFilter)},
		{101, "patch_sunflower", placedOf("patch_sunflower", biomeFilter)}, // unknown in its own version too
	}
	for _, test := range tests {
		expect(t, fileOf(t, placedRegistry, "lab:a", test.format, placedOf(test.feature, biomeFilter)), layers{}, test.want)
	}
}

func TestOverrideOfVanillaPatch(t *testing.T) {
	override := fileOf(t, featureRegistry, "patch_sunflower", 48, oldPatch("tries: 5, xz_spread: 2, y_spread: 1, "))
	stack := layers{override}
	if got := ID(override); got != "minecraft:sunflower" {
		t.Errorf("got id %s, want minecraft:sunflower", got)
	}
	expect(t, override, stack, newPoppy)

	want := placedOf("sunflower", biomeFilter+", "+spreadOf(5, 2, 1)+", "+inAir)
	user := vanillaPlaced(t, "sunflower", biomeFilter+", "+spreadOf(96, 7, 3)+", "+inAir)
	expect(t, user, stack, want)
	expect(t, fileOf(t, placedRegistry, "lab:old", 48, placedOf("patch_sunflower", biomeFilter)), stack, want)

	own := placedOf("sunflower", spreadOf(96, 1, 1)+", "+inAir)
	expect(t, fileOf(t, placedRegistry, "lab:new", Current, own), stack, own)

	later := append(stack, fileOf(t, featureRegistry, "sunflower", Current, newPoppy))
	if got, _ := Apply(user, later); got != user.Root {
		t.Errorf("got %s under a later override of the plant, want vanilla's own modifiers", got.Compact())
	}
}

func TestOverrideThatIsNoPatch(t *testing.T) {
	stack := layers{fileOf(t, featureRegistry, "flower_default", 94, oldPoppy), fileOf(t, featureRegistry, "kelp", 107, oldPoppy)}
	expect(t, vanillaPlaced(t, "flower_default", biomeFilter+", "+spreadOf(64, 7, 3)+", "+inAir), stack, placedOf("flower_default", biomeFilter))
	expect(t, vanillaPlaced(t, "kelp", `{type: heightmap, heightmap: OCEAN_FLOOR}, `+inAir+", "+biomeFilter), stack,
		placedOf("kelp", `{type: heightmap, heightmap: OCEAN_FLOOR_WG}, `+biomeFilter))
}

func TestOverrideOfSharedPlantLeavesOtherUsers(t *testing.T) {
	override := fileOf(t, featureRegistry, "patch_grass", 94, oldPatch(""))
	stack := layers{override}
	expect(t, override, stack, `{type: sequence, features: [{feature: `+newPoppy+`, placement: [`+spreadOf(128, 7, 3)+", "+inAir+`]}]}`)
	expect(t, vanillaPlaced(t, "grass", biomeFilter+", "+spreadOf(32, 7, 3)+", "+inAir), stack, placedOf("patch_grass", biomeFilter))
	for _, modifiers := range []string{spreadOf(16, 7, 3) + ", " + inAir, inAir} {
		expect(t, vanillaPlaced(t, "grass", modifiers), stack, placedOf("grass", modifiers))
	}
}

func TestOverrideOlderThanItDeclares(t *testing.T) {
	stack := layers{fileOf(t, featureRegistry, "flower_plain", 107, oldPatch(""))}
	expect(t, fileOf(t, placedRegistry, "lab:a", 107, placedOf("flower_plain", biomeFilter)), stack,
		placedOf("flower_plain", biomeFilter+", "+spreadOf(128, 7, 3)+", "+inAir))
}

func TestOverrideThatPlacesAnotherPatch(t *testing.T) {
	override := fileOf(t, featureRegistry, "patch_bush", 94, `{type: random_patch, config: {tries: 2, feature: `+placedOf("patch_dead_bush", "")+`}}`)
	stack := layers{override}
	expect(t, override, stack, `{type: sequence, features: [`+placedOf("dead_bush", spreadOf(4, 7, 3)+", "+inAir)+`]}`)
	expect(t, vanillaPlaced(t, "bush", spreadOf(24, 5, 3)+", "+inAir), stack, placedOf("bush", spreadOf(2, 7, 3)))
}

func TestOwnFeatureUnderAnIDThatVanillaTook(t *testing.T) {
	own := fileOf(t, featureRegistry, "cactus", 48, oldPoppy)
	if got := ID(own); got != "minecraft:old/cactus" {
		t.Errorf("got id %s, want minecraft:old/cactus", got)
	}
	expect(t, fileOf(t, placedRegistry, "lab:a", 48, placedOf("cactus", "")), layers{own}, placedOf("old/cactus", ""))
}
