Creator "yFiles"
# Drawn by hand.
graph
[
  directed 1
  edge [ source 1 target 2 weight 1.5 Source "survey" ]
  node [
    id 1
    label "Hall &lt;east&gt; cut&copy"
    trust 0.9
    graphics [ x 120.0 y 60.0 fill "#FFCC00" ]
  ]
  node [
    id 2
    pos 40.25
    pos 56.5
    LabelGraphics [ text "Caf&#233;" ]
  ]
  node [ id "mast" resources 1 ]
  edge [ source 2 target "mast" ]
]
