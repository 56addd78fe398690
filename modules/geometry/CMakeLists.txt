jounce_module(geometry
  INTERFACE geometry.cppm cast.cppm convex.cppm manifold.cppm outline.cppm separation.cppm
            shapes.cppm tree.cppm
  INTERNAL features.cppm rings.cppm
  SOURCES cast.cpp convex.cpp corner_scan.cpp decompose.cpp hull.cpp manifold.cpp outline.cpp
          separation.cpp shapes.cpp tree.cpp tree_walk.cpp triangulate.cpp
  IMPORTS jounce::math
  USES jounce::check hwy::hwy range-v3::range-v3)
