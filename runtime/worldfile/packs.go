package worldfile

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"hzsh/runtime/output"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/anvil"
	"hzsh/worldgen/hostfs"
)

// This file is the packs that come with a world: those in a save's folder, and
// the copies that a world file keeps.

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
	needs, err := ReadNeeds(ws.Host(), path)
	if err != nil || len(needs.Packs) == 0 {
		return ws // opening the world meets the same error
	}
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
		needs, err := ReadNeeds(host, path)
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

// Save writes w as a world file, with a copy of each pack that it is under.
func Save(ctx context.Context, to output.Target, w *workspace.World) error {
	leftOut := func(err error) { w.Registry().Warn(fmt.Errorf("%s has no copy of %w", to.Path, err)) }
	var kept []workspace.KeptPack
	for _, pack := range w.Registry().Packs() {
		if pack.Vanilla {
			continue
		}
		draft, err := pack.Copy(leftOut)
		if err != nil {
			return fmt.Errorf("cannot keep a copy of the pack %s in %s: %w", pack.Name, to.Path, err)
		}
		kept = append(kept, workspace.KeptPack{Draft: draft, Origin: w.Workspace().OriginOf(pack)})
	}
	return SaveWorld(ctx, w.Workspace().Host(), to, w.Blocks(), kept)
}
