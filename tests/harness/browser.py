"""Real Chromium: the one on this machine, or one installed for the purpose."""

import fcntl
import os
import shutil
import subprocess
import sys
from pathlib import Path

from platformdirs import user_cache_path

_NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"]
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
_FEATURES_OFF = [
    # Each new context would otherwise spend a second of CPU on an address bar that nobody sees.
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI",
    "SpareRendererForSitePerProcess",
    # Chromium heeds only the last such list, so this repeats what the tests need of Playwright's.
    "AvoidUnnecessaryBeforeUnloadCheckSync,AvoidCorsURLLoaderRestartOnRedirect,PaintHolding",
    "DestroyProfileOnBrowserClose,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,MediaRouter",
    "OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch,LensOverlay",
]


def launch(playwright):
    with (user_cache_path("pyrstotahti", ensure_exists=True) / "chromium.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not _find(playwright):
            _install()
    flags = [*_QUIET, f"--disable-features={','.join(_FEATURES_OFF)}"]
    return playwright.chromium.launch(executable_path=_find(playwright), args=flags)


def _find(playwright):
    found = [*map(shutil.which, _NAMES), playwright.chromium.executable_path]
    return next((path for path in found if path and Path(path).exists()), None)


def _install():
    if os.geteuid() == 0 and shutil.which("apt-get"):
        # A container lacks the libraries that Playwright's own build needs. Debian's brings them.
        packages = ["chromium", "fonts-dejavu-core", "fonts-noto-color-emoji"]
        subprocess.run(["apt-get", "update", "-qq"], check=False)
        install = ["apt-get", "install", "-qq", "--no-install-recommends", *packages]
        if (
            subprocess.run(
                install, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
            ).returncode
            == 0
        ):
            return
    subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
