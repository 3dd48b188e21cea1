package datapack

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"hzsh/worldgen/hostfs"
	"hzsh/worldgen/mod"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
)

// This file is for whoever edits a pack. It loads unsaved changes, and tells where
// each of the pack's versions looks for a file.

// A Patch has a pack load as if some of its files had been changed.
type Patch struct {
	Pack  string            // the pack's Name, resolved
	Files map[string][]byte // by path within the pack; nil for one that is removed
}

func (p *Pack) applyPatches(host hostfs.FS, patches []Patch) {
	for _, patch := range patches {
		if patch.Pack != host.Resolve(p.Name) {
			continue
		}
		wasWrapped := p.wrapped()
		p.files = p.files.Patched(patch.Files)
		if !wasWrapped {
			p.wrapper = nil
		}
	}
}

// Has reports whether the pack has a file or a folder at a path.
func (p *Pack) Has(path string) bool { return p.files.Has(path) }

// File returns the pack's topmost file for an id, or nil.
func (p *Pack) File(registry, id string) *File {
	for _, file := range slices.Backward(p.index) {
		if file.ID == id && file.Registry == registry {
			return file
		}
	}
	return nil
}

// Formats returns those of the releases that the pack is written for, oldest first.
// WrittenFor is always among them.
func (p *Pack) Formats() []upgrade.Format {
	highest := p.WrittenFor
	declared, ok := rangeOf(p.Meta.Get("pack"), "supported_formats")
	if ok && !p.Mod && p.forced != 0 && declared.has(int(p.forced)) && declared.max.major <= int(upgrade.Current) {
		highest = upgrade.Format(declared.max.major)
	}
	var formats []upgrade.Format
	for format := p.lowestDeclared(); format <= highest; format++ {
		if format.IsRelease() || format == p.WrittenFor {
			formats = append(formats, format)
		}
	}
	return formats
}

// LayersAt returns "." and then the overlays that a version reads, lowest first. An overlay
// with a loader's conditions counts only if it is on for the pack as it is loaded.
func (p *Pack) LayersAt(format upgrade.Format) []string {
	if format == p.WrittenFor {
		return p.layers()
	}
	layers := []string{"."}
	for _, entry := range p.overlayEntries() {
		directory := entry.Get("directory").Text
		formats, ok := rangeOf(entry, "formats")
		isOn := mod.ConditionsIn(entry) == nil || slices.Contains(p.Overlays, directory)
		if ok && isOn && formats.has(int(format)) && format > upgrade.Oldest {
			layers = append(layers, directory)
		}
	}
	return layers
}

// FolderAt returns the folder in which a version looks for a registry's files. It reports false
// if the pack keeps them in a folder that would no longer be read, once that one had a file.
func (p *Pack) FolderAt(registry string, format upgrade.Format) (folder string, usable bool) {
	folder = upgrade.Folder(registry, format)
	i := slices.IndexFunc(p.index, func(f *File) bool { return f.Registry == registry })
	if i < 0 {
		return folder, true
	}
	candidates := p.foldersOf(registry)
	rank := slices.Index(candidates, folder)
	return folder, rank < 0 || rank >= slices.Index(candidates, p.index[i].folder)
}

// Readers returns those of the pack's Formats that read this very file, oldest first.
// The one that the pack is loaded at is always among them.
func (f *File) Readers() []upgrade.Format {
	inLayer := f.pathInLayer()
	return slices.DeleteFunc(f.Pack.Formats(), func(format upgrade.Format) bool {
		read := ""
		for _, layer := range f.Pack.LayersAt(format) {
			if f.Pack.files.Has(path.Join(layer, inLayer)) {
				read = path.Join(layer, inLayer)
			}
		}
		isRead := read == f.Path && upgrade.Folder(f.Registry, format) == f.folder
		return !isRead && format != f.Pack.WrittenFor
	})
}

// Copies returns the paths of all that the pack has for the file's id, in any overlay and
// for any version. The file's own is among them.
func (f *File) Copies() (paths []string) {
	layers := slices.Concat(f.Pack.layers(), f.Pack.overlayFolders(OverlaySections...))
	for _, layer := range resource.Distinct(layers) {
		for _, folder := range upgrade.Folders(f.Registry, upgrade.Oldest, upgrade.Current) {
			if name := path.Join(layer, "data", f.namespace, folder, f.name); f.Pack.files.Has(name) {
				paths = append(paths, name)
			}
		}
	}
	return paths
}

// Location returns where one of the pack's paths is kept, or would be: as a path of the
// host's, which may lead on into a zip. It fails for what a mod's build makes.
func (p *Pack) Location(name string) (string, error) {
	if p.project == nil {
		return p.Describe(name), nil
	}
	if name == metaFile || slices.Contains(mod.ManifestPaths, name) {
		return "", fmt.Errorf("%s may be a template that the mod's build fills in; edit it by hand", p.Describe(name))
	}
	if !p.files.Has(name) {
		return p.project.root.Describe(path.Join(p.project.folderForNew(name), name)), nil
	}
	if !strings.HasSuffix(filepath.ToSlash(p.Describe(name)), path.Join(resourceFolders[0], name)) {
		return "", fmt.Errorf("%s is made by the mod's build, which would undo the edit; change the code that generates it",
			p.Describe(name))
	}
	return p.Describe(name), nil
}
