/// Playing one world on several machines, by rollback.
export module jounce.net;

export import :session;
export import :transport;
