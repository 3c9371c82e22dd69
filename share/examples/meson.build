# cocl --run-with-toolkit meson setup build && cocl --run-with-toolkit meson compile -C build
project('example', 'cpp', 'cuda')

cuda = dependency('cuda')
saxpy = shared_library('saxpy', 'saxpy.cu')
executable('example', 'main.cpp', link_with: saxpy, dependencies: cuda)
