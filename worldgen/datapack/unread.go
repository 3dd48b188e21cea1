package datapack

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"hzsh/worldgen/datapack/internal/archive"
	"hzsh/worldgen/mod"
	"hzsh/worldgen/suggest"
	"hzsh/worldgen/upgrade"
)

// An Unread file looks like worldgen data, but lies where the game never looks,
// or has a name that the game passes over.
type Unread struct {
	Path   string // within the pack
	Name   string // as users know it
	Reason string
	Fix    string
}

// A DataFile is any file under the data folder of a pack or of an overlay that applies.
type DataFile struct {
	Path      string // within the pack
	Namespace string
	Rest      string // of the path, after the namespace; "" if the file lies where a namespace should
}

// IsWorldgen reports whether the file lies in a folder that some version of the game reads for worldgen.
func (f DataFile) IsWorldgen() bool {
	_, registry := meantFor(f.Rest)
	return registry != "" && path.Ext(f.Rest) == extensionOf(registry)
}

// DataFiles lists them, lowest layer first. Unlike loading, it looks through every folder.
func (p *Pack) DataFiles() ([]DataFile, error) {
	return p.dataFiles.Try(func() (files []DataFile, err error) {
		for _, layer := range p.layers() {
			top := path.Join(layer, "data")
			paths, err := p.walk(top, func(string) bool { return true })
			if err != nil {
				return nil, err
			}
			for _, name := range paths {
				namespace, rest, _ := strings.Cut(name[len(top)+1:], "/")
				files = append(files, DataFile{name, namespace, rest})
			}
		}
		return files, nil
	})
}

// Unread lists such files of the pack and of its overlays that apply, by path.
// It returns the other files that hzsh does not read too: functions, recipes and the like.
func (p *Pack) Unread() (unread []Unread, others []DataFile, err error) {
	indexed := map[string]*File{}
	for _, file := range p.index {
		indexed[file.Path] = file
	}
	files, err := p.DataFiles()
	if err != nil {
		return nil, nil, err
	}
	unread = p.misnamedData()
	for _, file := range files {
		known := indexed[file.Path]
		if known != nil && p.gameReads(known.Registry, known.folder) {
			continue
		}
		reason, fix := p.whyUnread(file.Namespace, file.Rest)
		if known == nil && p.isLinkedFolder(file) {
			reason = "this folder is a symbolic link: hzsh does not follow it, and the game refuses a pack with one " +
				"unless allowed_symlinks.txt lists its target"
			fix = "put the folder itself here"
		}
		if reason != "" {
			unread = append(unread, Unread{Path: file.Path, Name: p.Describe(file.Path), Reason: reason, Fix: fix})
		} else if known == nil {
			others = append(others, file)
		}
	}
	return unread, others, nil
}

// isLinkedFolder reports whether a file is a link that stands where worldgen files could lie behind it.
func (p *Pack) isLinkedFolder(file DataFile) bool {
	top, _, _ := strings.Cut(file.Rest, "/")
	mayLead := file.Rest == "" || path.Ext(file.Rest) == "" && isWorldgenFolder(path.Join("data", file.Namespace, top))
	return mayLead && p.files.IsLink(file.Path)
}

// misnamedData finds a data folder with capitals in its name.
func (p *Pack) misnamedData() (unread []Unread) {
	for _, layer := range p.layers() {
		_, dirs, _ := p.files.Children(layer) // indexing has listed it
		for _, dir := range dirs {
			if name := path.Join(layer, dir); dir != "data" && strings.EqualFold(dir, "data") {
				reason := dir + "/ is not data/: the game never reads it from a zip, or on a system that tells capitals apart"
				unread = append(unread, Unread{Path: name, Name: p.Describe(name), Reason: reason, Fix: "rename the folder to data"})
			}
		}
	}
	return unread
}

// builtInPacks are the folders in which mods keep packs that their code switches on.
var builtInPacks = []string{"resourcepacks", "packs", "datapacks"}

// LeftOut lists the folders of data that came with the pack, and of which nothing is read.
func (p *Pack) LeftOut() []Omission {
	omitted := slices.Clone(p.omitted)
	_, dirs, _ := p.files.Children(".")
	for _, dir := range dirs {
		isListed := slices.ContainsFunc(omitted, func(o Omission) bool { return o.Name == p.Describe(dir) })
		switch {
		case isListed || slices.Contains(p.Overlays, dir) || dir == "data" || archive.Hidden(dir):
		case p.files.Has(dir + "/data"):
			omitted = append(omitted, Omission{p.Describe(dir), "it has a data folder, but " + metaFile + " lists no such overlay"})
		case slices.Contains(builtInPacks, dir):
			_, packs, _ := p.files.Children(dir)
			for _, name := range packs {
				name = path.Join(dir, name)
				if p.files.Has(name + "/data") {
					omitted = append(omitted, Omission{p.Describe(name), "it is a pack of its own; name it to read it"})
				}
			}
		}
	}
	return omitted
}

// whyUnread explains the file data/<namespace>/<name>, unless it is none of our
// business, such as a function, a readme or another version's copy.
func (p *Pack) whyUnread(namespace, name string) (reason, fix string) {
	folder, registry := meantFor(name)
	lower := strings.ToLower(name)
	if !strings.Contains(lower, ".json") && !strings.HasSuffix(lower, ".nbt") || archive.Hidden(namespace) {
		return "", ""
	}
	if registry == "" && misplacedModifier.MatchString(name) {
		return p.whyNoModifier(name)
	}
	if registry == "" {
		return p.unknownWorldgenFolder(name)
	}
	right, extension := p.foldersOf(registry)[0], extensionOf(registry)
	switch {
	case namespace == "worldgen" || namespace == "tags":
		return "the namespace's folder is missing from the path", "move the file to data/<namespace>/" + right + "/"
	case !p.gameReads(registry, folder):
		fix = "move the file to " + right + "/"
		if folder == registry {
			fix += ", or declare a later format in " + metaFile
		}
		return folder + "/ is never read by " + p.Format.Version(), fix
	case path.Ext(name) != extension:
		return "only files that end in " + extension + " are read here", "rename the file"
	case !validID(namespace + ":" + name):
		return "a path may hold only a-z, 0-9, _, - and .", "rename the file or its folder"
	}
	return "", ""
}

// misplacedModifier matches a biome modifier that is in no loader's folder. A mod's own
// registry of that name lies under the mod's id, as in blueprint/biome_modifier.
var misplacedModifier = regexp.MustCompile(`^(worldgen/((neo)?forge/)?)?biome_?modifiers?/`)

func (p *Pack) whyNoModifier(name string) (reason, fix string) {
	right := mod.NeoForgeModifiers
	if slices.Contains(p.loaders(), mod.Forge) || p.Format == upgrade.Oldest {
		right = mod.ForgeModifiers
	}
	reason = misplacedModifier.FindString(name) + " is never read: biome modifiers belong in " + right + "/"
	return reason, "move the file to " + right + "/"
}

// gameReads reports whether a version that the pack declares reads a registry from
// a folder. hzsh itself also falls back on 26.3's.
func (p *Pack) gameReads(registry, folder string) bool {
	return slices.Contains(upgrade.Folders(registry, p.Lowest, p.Format), folder)
}

// meantFor finds the registry that the leading folder of name is a spelling of:
// its own, an older one, a plural, with other separators, or with worldgen/ added or left out.
func meantFor(name string) (folder, registry string) {
	for folder = path.Dir(name); folder != "."; folder = path.Dir(folder) {
		if path.Base(folder) == "worldgen" || within(strings.TrimPrefix(folder, tagFolder), "worldgen/structure") {
			continue // worldgen/structure is a registry of its own, not a slip for structure
		}
		for _, registry := range registries {
			if looseFolder(folder) == looseFolder(registry) {
				return folder, registry
			}
		}
	}
	return "", ""
}

func looseFolder(folder string) string {
	folder = strings.NewReplacer("_", "", "-", "", " ", "").Replace(strings.ToLower(folder))
	return strings.NewReplacer("worldgen/", "", "configured", "", "s/", "/").Replace(folder + "/")
}

// unknownWorldgenFolder explains a file under worldgen/ that belongs to no registry.
func (p *Pack) unknownWorldgenFolder(name string) (reason, fix string) {
	rest, ok := strings.CutPrefix(strings.TrimPrefix(name, tagFolder), "worldgen/")
	if !ok {
		return "", ""
	}
	var known []string
	for _, registry := range registries {
		if folder, ok := strings.CutPrefix(registry, "worldgen/"); ok {
			known = append(known, folder)
		}
	}
	parent := strings.TrimSuffix(name, rest)
	folder, _, nested := strings.Cut(rest, "/")
	switch {
	case !nested:
		return "files directly in " + parent + " are never read", "move the file to its registry's folder"
	case slices.Contains(known, folder):
		return "", ""
	}
	if closest := suggest.Closest(folder, known); closest != "" {
		fix = "move the file to " + parent + closest + "/"
	} else if p.Mod {
		return "", "" // the mod may have a registry of its own there
	}
	return parent + folder + "/ is never read", fix
}
