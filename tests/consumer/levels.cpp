// Uses the optional level loader from an installed package.
import jounce;
import jounce.tiled;

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  jounce::World world;
  jounce::tiled::add_level(world, jounce::tiled::load_map(argv[1]));
  return world.statistics().shapes > 0 ? 0 : 1;
}
