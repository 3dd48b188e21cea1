package pack

import (
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
)

// This file is for the packs that override the game's own biomes and features.

// convert writes one of the pack's files. An override of a vanilla biome may name what the
// version lacks only because vanilla's does. It then starts from that version's biome instead.
func (p *upgradePlan) convert(old *datapack.File, tree *jsontree.Node) conversion {
	f := file{registry: old.Registry, id: old.ID, tree: tree, from: old}
	c := convert(p.stack, f, p.format)
	if !c.isRefused() || old.Registry != datapack.Biomes || p.format >= p.old.WrittenFor {
		return c
	}
	_, base := p.gamesBiome(old.ID, p.old.WrittenFor)
	from, onto := p.gamesBiome(old.ID, p.format)
	if base != nil && onto != nil {
		f.tree = rebaseBiome(base, tree, onto)
		f.from = from
		c = convert(p.stack, f, p.format)
		c.notes = append(c.notes, upgrade.Note{
			Kind: upgrade.Differs, Place: tree.Place,
			Message: "it is now the biome of " + p.format.LastRelease() + ", with the pack's changes to vanilla's",
		})
	} else if resource.InGame(old.ID) && upgrade.Arrival(old.Registry, old.ID) <= p.format {
		fix := "if it is there only because vanilla has it, run hzsh vanilla fetch " + p.format.LastRelease()
		if base == nil {
			fix += " " + p.old.WrittenFor.LastRelease()
		}
		for i := range c.notes {
			if isRefusal(c.notes[i]) {
				c.notes[i].Fix = fix + ", and upgrade again"
			}
		}
	}
	return c
}

// gamesBiome returns one of the game's own biomes as some version has it, or nils if its data is not at hand.
func (p *upgradePlan) gamesBiome(id string, format upgrade.Format) (*datapack.File, *jsontree.Node) {
	stack, err := gameFor(p.ws, format).Registry()
	if err != nil {
		return nil, nil
	}
	versions := stack.Versions(datapack.Biomes, id)
	if len(versions) == 0 || !versions[0].Pack.Vanilla || versions[0].Pack.Format != format {
		return nil, nil
	}
	tree, _ := versions[0].Tree()
	return versions[0], tree
}

// adjustVanilla adds those of vanilla's files that the pack's overrides of old
// patches have changed. Without them the game would spread each patch twice.
func (p *upgradePlan) adjustVanilla() {
	game := p.stack.Vanilla()
	if game == nil {
		return
	}
	for _, file := range game.Files() {
		if file.Registry != datapack.Features && file.Registry != datapack.PlacedFeatures {
			continue
		}
		if p.stack.File(file.Registry, file.ID) != file {
			continue // a pack overrides it
		}
		original, _ := file.Original()
		tree, err := file.Tree()
		target := p.stack.Target(p.format)
		if err != nil || tree == original || !file.PlacesOverride() || !target.HasPlantsOf(file.Registry, tree) {
			continue
		}
		var c conversion
		c.files, c.notes = target.Write(upgrade.Resource{Registry: file.Registry, ID: file.ID, Root: tree})
		if p.accept(file, c) {
			p.add(c.files[0], "")
			p.report.Added = append(p.report.Added, p.pathOf(file.Registry, c.files[0].ID, ".json"))
		}
	}
}
