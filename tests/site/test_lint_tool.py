import hashlib

from tools.lint_assets import files_to_check


def test_a_file_is_left_out_only_while_its_content_is_listed(tmp_path):
    for folder in ("tools", "static"):
        (tmp_path / folder).mkdir()
    listed, new = tmp_path / "static/listed.js", tmp_path / "static/new.js"
    listed.write_text("old")
    new.write_text("new")
    (tmp_path / "tools/unlinted.sha256").write_text(f"{hashlib.sha256(b'old').hexdigest()}  x\n")
    assert files_to_check(tmp_path, ".js") == [new]
    listed.write_text("edited")
    assert files_to_check(tmp_path, ".js") == [listed, new]
