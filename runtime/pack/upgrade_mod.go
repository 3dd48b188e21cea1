package pack

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/mod"
	"hzsh/worldgen/upgrade"
)

// This file upgrades what only a mod loader reads: conditional overlays and manifests.

// upgradeOverlay upgrades the files of a conditional overlay where they are. With is a plan in which it is on.
func (p *upgradePlan) upgradeOverlay(with *upgradePlan, overlay string) {
	files := slices.DeleteFunc(with.old.Files(), func(f *datapack.File) bool { return !strings.HasPrefix(f.Path, overlay+"/") })
	with.upgradeFiles(files)
	maps.Copy(p.used, with.used)
	for _, file := range files {
		delete(p.files, file.Path)
	}
	for name, file := range with.files {
		p.files[overlay+"/"+name] = file
	}
}

// keepOverlays leaves pack.mcmeta with only the entries for some folders, each for one format.
func keepOverlays(meta *jsontree.Node, folders []string, format upgrade.Format) {
	for _, section := range datapack.OverlaySections {
		kept := jsontree.NewArray()
		for _, entry := range meta.Get(section).Get("entries").Children() {
			if directory := entry.Get("directory"); directory == nil || !slices.Contains(folders, directory.Text) {
				continue
			}
			if section != mod.FabricOverlays {
				declare(entry, "formats", overlay{format, format}, !hasMinors(format), hasMinors(format))
			}
			kept.Items = append(kept.Items, entry)
		}
		if len(kept.Items) == 0 {
			meta.Remove(section)
		} else {
			meta.Get(section).Set("entries", kept)
		}
	}
}

// upgradeManifests makes a mod's manifests name the new version. Otherwise
// the loader would refuse the new pack, and hzsh would read it as the old one.
func (c *convertedPack) upgradeManifests(to upgrade.Release) {
	version := to.Name
	for _, manifest := range c.old.Manifests {
		old, err := c.old.ReadFile(manifest.Path)
		text := manifest.Retarget(old, version)
		if err != nil || bytes.Equal(text, old) {
			continue
		}
		c.files[manifest.Path] = editionFile{from: manifest.Path, data: text}
		c.report.add(manifest.Path, upgrade.Note{
			Kind: upgrade.Manual, Fix: "port the mod's code, and change the versions of the loader and the other mods",
			Message: "it now asks for the game " + version,
		})
	}
	if old, err := c.old.ReadFile(mod.JarManifest); err == nil && mod.BuiltFor(old) != "" {
		c.files[mod.JarManifest] = editionFile{from: mod.JarManifest, data: mod.RebuiltFor(old, version)}
	}
}
