// Checks the concept pages, and writes their pictures to the folder that its argument names.
import pages;

int main(int argc, char** argv) {
  const pages::Output output{argc, argv};
  pages::step(output);
  pages::bodies(output);
  pages::filtering(output);
  pages::events(output);
  pages::scripts(output);
  pages::rollback(output);
}
