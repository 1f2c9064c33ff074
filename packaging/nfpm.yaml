# The .deb. scripts/package sets the variables and runs nfpm in the Linux tree.
name: trustbench
version: ${VERSION}
arch: ${ARCH}
section: science
maintainer: The Trustbench maintainers <maintainers@users.noreply.trustbench.example>
homepage: https://github.com/trustbench/trustbench
license: MIT
description: |
  workbench for four mechanisms of trust in a network
  Leader election, file provenance, replay protection and priority scheduling,
  in a window and as commands, with lessons.
depends:
  - ${LINKED}
  # GLFW loads these while it runs, so dpkg-shlibdeps cannot see them.
  - libxcursor1
  - libxi6
  - libxinerama1
  - libxrandr2
  - libxkbcommon0
  - libwayland-cursor0
  - libwayland-egl1
  - libegl1
recommends:
  - libgl1-mesa-dri
  # For Open With.
  - shared-mime-info
  - desktop-file-utils
  # For names in scripts that the bundled fonts lack.
  - fonts-dejavu-core
  - fonts-wqy-microhei | fonts-noto-cjk
contents:
  - { src: bin/trustbench, dst: /usr/bin/trustbench }
  - { src: share/applications/, dst: /usr/share/applications }
  - { src: share/icons/, dst: /usr/share/icons, type: tree }
  - { src: share/doc/trustbench/copyright, dst: /usr/share/doc/trustbench/copyright }
  - { src: share/man/man1/trustbench.1.gz, dst: /usr/share/man/man1/trustbench.1.gz }
  - { src: mime.xml, dst: /usr/share/mime/packages/io.github.trustbench.xml }
  - { src: share/bash-completion/completions/trustbench, dst: /usr/share/bash-completion/completions/trustbench }
  - { src: share/zsh/site-functions/_trustbench, dst: /usr/share/zsh/vendor-completions/_trustbench }
  - { src: share/fish/vendor_completions.d/trustbench.fish, dst: /usr/share/fish/vendor_completions.d/trustbench.fish }
