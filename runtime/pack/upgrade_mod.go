package pack

import (
	"bytes"
	"slices"
	"strings"

	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/mod"
	"hzsh/worldgen/upgrade"
)

// This file upgrades what only a mod loader reads: conditional overlays and manifests.

// upgradeOverlay upgrades the files of a conditional overlay where they are, as they would be read with it on.
func (p *upgradePlan) upgradeOverlay(options datapack.Options, conditional []string, overlay string) error {
	var with *upgradePlan
	var err error
	// Each loader sees only its own overlays.
	for _, loader := range []mod.Loader{options.Loader, mod.NeoForge, mod.Fabric} {
		options.Loader = loader
		with, err = newPlan(options, conditional, overlay)
		if err == nil {
			break
		}
	}
	if err != nil {
		return err
	}
	files := slices.DeleteFunc(with.old.Files(), func(f *datapack.File) bool { return !strings.HasPrefix(f.Path, overlay+"/") })
	with.report = p.report
	with.upgradeFiles(files)
	p.report = with.report
	for _, file := range files {
		delete(p.files, file.Path)
	}
	for name, file := range with.files {
		p.files[overlay+"/"+name] = file
	}
	return nil
}

// keepOverlays leaves pack.mcmeta with only the entries for some folders, each for the current format.
func keepOverlays(meta *jsontree.Node, folders []string) {
	format := jsontree.NewInt(int64(upgrade.Current))
	for _, section := range datapack.OverlaySections {
		kept := jsontree.NewArray()
		for _, entry := range meta.Get(section).Get("entries").Children() {
			if directory := entry.Get("directory"); directory == nil || !slices.Contains(folders, directory.Text) {
				continue
			}
			if section != mod.FabricOverlays {
				entry.Remove("formats")
				entry.Set("min_format", format).Set("max_format", format)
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

// upgradeManifests makes a mod's manifests name the current version. Otherwise
// the loader would refuse the new pack, and hzsh would read it as the old one.
func (p *upgradePlan) upgradeManifests() {
	version := upgrade.Current.Version()
	for _, manifest := range p.old.Manifests {
		old, err := p.old.ReadFile(manifest.Path)
		text := manifest.Retarget(old, version)
		if err != nil || bytes.Equal(text, old) {
			continue
		}
		p.files[manifest.Path] = plannedFile{from: manifest.Path, text: text}
		p.report.add(manifest.Path, upgrade.Note{
			Kind: upgrade.Manual, Fix: "port the mod's code, and raise the versions of the loader and the other mods",
			Message: "it now asks for the game " + version,
		})
	}
	if old, err := p.old.ReadFile(mod.JarManifest); err == nil && mod.BuiltFor(old) != "" {
		p.files[mod.JarManifest] = plannedFile{from: mod.JarManifest, text: mod.RebuiltFor(old, version)}
	}
}
