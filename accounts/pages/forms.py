"""django-allauth's forms, in the site's words."""

from typing import Any

from allauth.account import forms
from django.conf import settings
from django.http import HttpRequest

from accounts import services
from accounts.models import Player
from accounts.pages.adapter import guest_of
from accounts.rest import limits
from accounts.rest.problems import Unavailable

_NEW_PASSWORD_HELP = "At least 8 characters, and not a common password."
_WORDS = {  # a field's label and help
    "login": ("Name", ""),
    "username": ("Name", "Shown on the boards. You sign in with it."),
    "email": ("E-mail address", ""),
    "password": ("Password", ""),
    "oldpassword": ("Current password", ""),
    "password1": ("New password", _NEW_PASSWORD_HELP),
    "password2": ("The same password again", ""),
}


class _Reworded:
    fields: dict[str, Any]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs | {"label_suffix": ""})
        for name, field in self.fields.items():
            field.label, field.help_text = _WORDS[name]
            field.widget.attrs.pop("placeholder", None)


class SignInForm(_Reworded, forms.LoginForm):  # type: ignore[misc]
    pass


class ChangePasswordForm(_Reworded, forms.ChangePasswordForm):  # type: ignore[misc]
    def clean_oldpassword(self) -> Any:
        limits.spend("password", self.user.public_id)
        return super().clean_oldpassword()


class NewPasswordForm(_Reworded, forms.ResetPasswordKeyForm):  # type: ignore[misc]
    pass


class ResetPasswordForm(_Reworded, forms.ResetPasswordForm):  # type: ignore[misc]
    def save(self, request: HttpRequest, **kwargs: Any) -> Any:
        limits.spend("mail", self.cleaned_data["email"])
        try:
            return super().save(request, **kwargs)
        except OSError as error:
            raise Unavailable("The e-mail could not be sent. Try again later.") from error


class SignUpForm(_Reworded, forms.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].label = "Password"
        self.fields["email"].help_text = "Optional. Used only to reset a forgotten password."
        if not settings.MAIL_CONFIGURED:
            del self.fields["email"]

    def save(self, request: HttpRequest) -> Player:
        data = self.cleaned_data
        return services.sign_up(
            guest_of(request), data["username"], data["password1"], data.get("email", "")
        )
