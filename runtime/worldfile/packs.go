package worldfile

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"hzsh/runtime/workspace"
	"hzsh/worldgen/anvil"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/hostfs"
	"hzsh/worldgen/mod"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/upgrade"
)

// WithPacksOf returns a workspace that has the packs of the save or world file at
// path beneath those of ws. If there are none to add, that is ws itself.
func WithPacksOf(ws *workspace.Workspace, path string) *workspace.Workspace {
	options := ws.Options()
	if folder := SavePacks(ws.Host(), path); folder != "" {
		if isLoaded(ws, folder) {
			return ws
		}
		options.Packs = slices.Insert(options.Packs, 0, folder)
		return workspace.New(options)
	}
	if !IsWorld(path) {
		return ws
	}
	needs, err := readNeeds(ws.Host(), path)
	if err != nil || len(needs.Packs) == 0 {
		return ws // an error is reported when the world is opened
	}
	// The file's copy of a pack replaces one that came from another file.
	others := slices.DeleteFunc(options.Kept, func(old workspace.KeptPack) bool {
		return slices.ContainsFunc(needs.Packs, func(kept workspace.KeptPack) bool {
			return kept.Origin == old.Origin && filepath.Base(kept.Name) == filepath.Base(old.Name)
		})
	})
	options.Kept = slices.Concat(needs.Packs, others)
	return workspace.New(options)
}

// SavePacks returns the folder of a save's packs that the world at path needs, or "".
func SavePacks(host hostfs.FS, path string) string {
	if IsWorld(path) {
		needs, err := readNeeds(host, path)
		if err != nil {
			return ""
		}
		path = needs.Save
	}
	if path == "" || IsTemplate(path) {
		return ""
	}
	save := anvil.Enclosing(host, path)
	if save == "" {
		return ""
	}
	folder := filepath.Join(save, "datapacks")
	if packs, _ := host.ReadDir(folder); len(packs) == 0 {
		return ""
	}
	return folder
}

// isLoaded reports whether ws has a save's folder of packs, by its own path or by the save's.
func isLoaded(ws *workspace.Workspace, folder string) bool {
	return slices.ContainsFunc(ws.Options().Packs, func(pack string) bool {
		resolved := ws.Host().Resolve(pack)
		return resolved == folder || resolved == filepath.Dir(folder)
	})
}

// copyPacks returns a copy of each pack that w is under, for the world file at path.
func copyPacks(w *workspace.World, path string) ([]workspace.KeptPack, error) {
	leftOut := func(err error) { w.Registry().Warn(fmt.Errorf("%s has no copy of %w", path, err)) }
	var kept []workspace.KeptPack
	for _, pack := range w.Registry().Packs() {
		if pack.Vanilla {
			continue
		}
		draft, err := w.Registry().Copy(pack, leftOut)
		if err != nil {
			return nil, fmt.Errorf("cannot keep a copy of the pack %s in %s: %w", pack.Name, path, err)
		}
		kept = append(kept, workspace.KeptPack{Draft: draft, Origin: w.Workspace().OriginOf(pack)})
	}
	return kept, nil
}

// packNeeds lists the packs that must be loaded before a world file is used.
type packNeeds struct {
	Packs []workspace.KeptPack // lowest first, each named as if it lay inside the file
	// Save is the save whose own packs are needed, because a file of version 1 has no copy of them.
	Save string
}

// readNeeds reads only the start of a world file.
func readNeeds(host hostfs.FS, path string) (*packNeeds, error) {
	return readFile(host, path, func(in io.Reader) (*packNeeds, error) {
		h, _, err := readHeader(in, host, path)
		if err != nil {
			return nil, err
		}
		needs := new(packNeeds)
		if recipe := h.recipe(); h.version == 1 && recipe.Kind == anvil.RecipeKind {
			needs.Save = recipe.Settings[anvil.RecipePath]
		}
		for _, kept := range nbt.Items[nbt.Compound](h.tree, "packs") {
			zip, _ := nbt.Get[nbt.ByteArray](kept, "zip")
			draft := datapack.Draft{
				Name:   filepath.Join(path, filepath.Base(kept.Text("name"))),
				Zip:    zip,
				Format: upgrade.Format(kept.Int("format")),
			}
			draft.Loader, _ = mod.ParseLoader(kept.Text("loader")) // without one, the packs choose
			for _, name := range nbt.Items[nbt.String](kept, "overlays") {
				draft.Overlays = append(draft.Overlays, string(name))
			}
			needs.Packs = append(needs.Packs, workspace.KeptPack{Draft: draft, Origin: h.locate(kept.Text("origin"))})
		}
		return needs, nil
	})
}
