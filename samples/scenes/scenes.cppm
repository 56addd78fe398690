/// The scenes of the testbed, the benchmark and the tests.
export module scenes;

export import :stage;
export import :rigging;
export import :accuracy;
export import :generated;
export import :site;
export import :catalog;
export import :playground;
