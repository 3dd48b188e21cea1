package vanilla

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hzsh/runtime/atomicfile"
	"hzsh/worldgen/hostfs"
)

// Expected values in this file are specified.

func TestFindPrefersTheStrongerOrigin(t *testing.T) {
	home := t.TempDir()
	for _, variable := range []string{"HOME", "APPDATA", "LocalAppData", "XDG_CACHE_HOME"} {
		t.Setenv(variable, home)
	}
	t.Setenv("HZSH_VANILLA", "")
	expect := func(flag string, want Location) {
		t.Helper()
		if got, err := Find(hostfs.Disk, flag); got != want || err != nil {
			t.Errorf("Find(hostfs.Disk, %q) = %v, %v; want %v", flag, got, err, want)
		}
	}
	expect("", Location{})
	for _, candidate := range slices.Backward(Candidates(Version)) {
		if err := atomicfile.WriteBytes(candidate.Path, nil); err != nil {
			t.Fatal(err)
		}
		expect("", candidate)
	}
	t.Setenv("HZSH_VANILLA", home)
	expect("", Location{home, FromEnvironment})
	expect(".", Location{".", FromFlag})
	expect("none", Location{"", FromFlag})
	if _, err := Find(hostfs.Disk, filepath.Join(home, "absent.jar")); err == nil || !strings.Contains(err.Error(), "absent.jar does not exist") {
		t.Errorf("got %v for a missing path", err)
	}
}

func TestLauncherFolders(t *testing.T) {
	for system, want := range map[string]string{
		"linux":   "HOME/.minecraft",
		"darwin":  "HOME/Library/Application Support/minecraft",
		"windows": "APPDATA/.minecraft",
	} {
		if got := launcherFolders(system, func(name string) string { return name }); filepath.ToSlash(got[0]) != want {
			t.Errorf("%s: got %q, want %s first", system, got, want)
		}
	}
}
