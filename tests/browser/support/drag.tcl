# wish drag.tcl X Y PATH   A small window at X, Y, from which PATH can be dragged as from a file manager.

package require tkdnd
lassign $argv x y path
wm overrideredirect . 1
wm geometry . 40x40+$x+$y
pack [label .file -text file] -fill both -expand 1
tkdnd::drag_source register .file DND_Files
bind .file <<DragInitCmd>> {list copy DND_Files [list $path]}
bind .file <<DragEndCmd>> {puts dropped; flush stdout}
tkwait visibility .
puts ready
flush stdout
