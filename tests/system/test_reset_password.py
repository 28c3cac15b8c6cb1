from harness.install import BEERMAT, Install

NEW_ACCOUNT = (
    "from league.services.people import accounts;"
    "accounts.create_user('Pat', 'pat@example.test', None)"
)


def test_a_reset_link_leads_to_where_the_server_ran_or_is_only_a_path():
    with Install() as install:
        install.run(*BEERMAT, "migrate").check_returncode()
        install.run(*BEERMAT, "shell", "-c", NEW_ACCOUNT).check_returncode()
        reset = (*BEERMAT, "reset_password", "pat@example.test")
        assert install.run(*reset).stdout.startswith("/once/")
        install.serve()
        assert install.run(*reset).stdout.startswith(f"http://127.0.0.1:{install.ports[0]}/once/")
